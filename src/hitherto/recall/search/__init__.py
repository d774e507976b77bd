"""Find and rank passages, by keyword and by meaning. `pipeline` has the stages in order."""
