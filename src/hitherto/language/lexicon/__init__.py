"""Relations and the words for them: names, paraphrases, types and similarity."""
