"""The window round the panels: its menus, its status line, opening and saving."""
