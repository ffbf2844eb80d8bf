"""Interactive activities for notebooks. Each has one Python file and one JavaScript file."""
