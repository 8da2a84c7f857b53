/* One row of the sheet tree. A click opens its page, and a sheet that is dropped on it goes under it.
 *
 * It uses the window's actions, and the tree's tree.toggle (u). */
#pragma once

#include "ui/fb-outline.h"

#include <adwaita.h>

#define FB_TYPE_SHEET_ROW (fb_sheet_row_get_type ())
G_DECLARE_FINAL_TYPE (FbSheetRow, fb_sheet_row, FB, SHEET_ROW, AdwBin)

void fb_sheet_row_show (FbSheetRow *self, FbOutlineRow *row);
FbOutlineRow *fb_sheet_row_get_row (FbSheetRow *self);

/* Lets a sheet be dropped on @widget: to go under it if that is an FbSheetRow, and else to the top. */
void fb_sheet_drop_attach (GtkWidget *widget);
