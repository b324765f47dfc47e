"""Step through a round or an adjustment, and ask "what if?"."""
