/* The workstation: the welcome page, or one project. Closing it closes the project first. */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/fb-user-state.h"

#include <adwaita.h>

#define FB_TYPE_WINDOW (fb_window_get_type ())
G_DECLARE_FINAL_TYPE (FbWindow, fb_window, FB, WINDOW, AdwApplicationWindow)

FbWindow *fb_window_new (GtkApplication *application, FbUserState *user_state);

/* Makes a new window an operator's station: full screen, with only Operate, and with the plant running. */
void fb_window_serve_operator (FbWindow *self);

/* Opens a project, or a script as a new project. The one that is open stays if that fails. */
void fb_window_open (FbWindow *self, GFile *file);

/* Joins a server. With no @token it uses a remembered one, or asks; with no @address it asks for both. */
void fb_window_connect (FbWindow *self, const char *address, const char *token);

/* Closes the project, then the window, and asks nothing. */
void fb_window_leave (FbWindow *self);

/* Returns NULL if no project is open. */
FbSession *fb_window_get_session (FbWindow *self);

/* Names each library that crashed the program, and offers to go on without it. */
void fb_window_ask_about_crashes (FbWindow *self);
