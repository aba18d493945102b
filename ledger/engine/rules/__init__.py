"""Rules run on one text: their kinds, matching, facts and fixes."""
