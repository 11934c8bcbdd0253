"""Leagues. Start with `season`, which reads one from the archive and works out all that follows.

rules, fixtures             averages, handicaps and points; who meets whom, and when
season, stored_scores       a league as it stands
leagues, teams              making and changing one
roster, sheets              reading its players from a file
matches, results            starting a match on the console; typing its result
awards, reports, spreadsheet, ical    what is made from a season
"""
