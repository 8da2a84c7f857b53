/* A text view for formulas and matrices, with line numbers, light colouring and a mark for a mistake. */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_CODE_VIEW (fb_code_view_get_type ())
G_DECLARE_FINAL_TYPE (FbCodeView, fb_code_view, FB, CODE_VIEW, GtkTextView)

/* The names that occur in @declarations, which may be NULL, are coloured wherever the text has them. */
void fb_code_view_set_declarations (FbCodeView *self, const char *declarations);

/* Underlines the bytes from @start to @end, and marks their line's number. A negative @start marks nothing.
 */
void fb_code_view_mark (FbCodeView *self, int start, int end);

/* Returns: (transfer floating): a widget round it that grows with the text, until that must scroll. */
GtkWidget *fb_code_view_wrap (FbCodeView *self);
