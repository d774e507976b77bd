"""The dependency parser, and the rules that mend its trees."""
