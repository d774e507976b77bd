"""Checks that withhold an answer which its sources don't support, or which may be out of date."""
