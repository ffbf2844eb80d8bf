"""Sheets to print: tiles, cards, answers, triangle paper, rules and worksheets."""
