"""From parses to candidate spans and their role scores."""
