"""Teach search and simulation with two games: Ubongo Trigo and DING!"""
