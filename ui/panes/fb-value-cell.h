/* A live value in a table, which can be typed over if the variable has no writer.
 *
 * Signals:
 *   refusal-changed (const char *)  why what was typed was refused, or NULL once that is past
 */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_VALUE_CELL (fb_value_cell_get_type ())
G_DECLARE_FINAL_TYPE (FbValueCell, fb_value_cell, FB, VALUE_CELL, GtkBox)

GtkWidget *fb_value_cell_new (FbSession *session);

/* Abandons what was being typed. */
void fb_value_cell_set_variable (FbValueCell *self, FbRef variable);

/* Shows the present value. What is being typed stays. */
void fb_value_cell_update (FbValueCell *self);

/* Returns FALSE if the value cannot be typed over. */
gboolean fb_value_cell_start_editing (FbValueCell *self);
