"""The application and its window: rail, menus, banner, faults and recovery."""
