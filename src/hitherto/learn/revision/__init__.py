"""Belief revision: when each fact held, and which facts a new statement ends or corrects."""
