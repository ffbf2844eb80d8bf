"""Pictures of shapes, boards and search trees."""
