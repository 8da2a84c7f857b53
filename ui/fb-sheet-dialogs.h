/* Making, naming, moving and deleting sheets. @window has the actions win.open-page and win.toast. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* @above is a sheet, or 0. The new sheet is opened. */
void fb_ask_new_sheet (GtkWindow *window, FbSession *session, FbId above);

/* These two take a sheet, a composite, a panel or a symbol. */
void fb_ask_rename_page (GtkWindow *window, FbSession *session, const FbItem *item);
void fb_ask_delete_page (GtkWindow *window, FbSession *session, const FbItem *item);

/* Asks where one sheet, or some blocks, should go. */
void fb_ask_move (GtkWindow *window, FbSession *session, const GArray *ids);

/* Puts the items @ids on or under @sheet, which may be 0. Blocks go below those that are there. */
void fb_move_to_sheet (GtkWindow *window, FbSession *session, const GArray *ids, FbId sheet);
