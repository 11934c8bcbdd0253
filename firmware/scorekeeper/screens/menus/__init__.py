"""The pages that open over a home screen, and the widgets that they share."""
