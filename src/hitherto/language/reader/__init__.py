"""The trained reader: which words of some dated texts answer a question, and what to work out from them."""
