"""What every role process needs: tasks, metrics and notifications."""
