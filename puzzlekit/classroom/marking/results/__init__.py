"""What the teacher, the pupils and the school's platform get back."""
