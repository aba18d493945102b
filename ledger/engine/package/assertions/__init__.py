"""What an installed package proves about itself. Each module gives one kind of assertion."""
