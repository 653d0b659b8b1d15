"""What a post about a crisis can report."""

CLASSES = {
    "injured_dead": "Injured or dead",
    "missing_trapped_found": "Missing, trapped or found",
    "displaced_evacuated": "Displaced or evacuated",
    "urgent_needs": "Urgent needs",
    "donations_volunteering": "Donations and volunteering",
    "infrastructure_damage": "Damage",
    "caution_advice": "Caution and advice",
    "sympathy_support": "Sympathy and support",
    "other_useful": "Other useful",
    "not_related": "Not related",
}
