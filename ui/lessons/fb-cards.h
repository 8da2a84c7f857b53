/* The items of one kind in a lesson or a malfunction, each a card that opens to show its form. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Refusals go to win.toast. */
GtkWidget *fb_cards_new (FbSession *session, FbId holder, FbItemKind kind);

/* Opens the card of the item @id, if it has one, and gives it the focus. */
void fb_cards_open (GtkWidget *cards, FbId id);
