# The task's one rule: the latest value of any relation replaces the earlier ones.
latest_wins: true
