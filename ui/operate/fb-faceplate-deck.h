/* Faceplates that float over the child of an overlay, which has no other overlays. They line up from the
 * right, are moved by their titles, and stay within it. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

void fb_faceplate_deck_init (GtkOverlay *deck);

/* Opens the faceplate of a module, or brings it to the front. If it has none, win.toast says so. */
void fb_faceplate_deck_open (GtkOverlay *deck, FbSession *session, FbId module);

/* Returns FALSE if none is open. */
gboolean fb_faceplate_deck_close_front (GtkOverlay *deck);

void fb_faceplate_deck_clear (GtkOverlay *deck);
