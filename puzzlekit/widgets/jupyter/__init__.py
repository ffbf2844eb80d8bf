"""What ties a widget to Jupyter. A plain page needs none of this: see widgets/shared."""
