//! The menu and the dialogs of the user's projects.
