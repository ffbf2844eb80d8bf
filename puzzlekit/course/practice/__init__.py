"""Small tasks and predictions. They are practice: `progress` and marking do not count them."""
