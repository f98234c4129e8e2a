"""Users: their enrolment, their keys, and their names at the edge."""
