"""The standard bot's answers, a file for each kind of decision."""
