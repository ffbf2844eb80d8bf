"""Sheets to print: tiles, cards, answers, triangle paper and a worksheet."""
