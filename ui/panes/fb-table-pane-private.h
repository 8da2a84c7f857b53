#pragma once

#include "ui/panes/fb-table-pane.h"

#include <adwaita.h>

typedef struct
{
  FbSession *session; /* NULL once disposed */
  FbWatch *watch;
  FbGrid *grid;
  GtkStack *stack;
  AdwStatusPage *empty;
  GtkLabel *refusal;
  GtkWidget *tools;
  GtkDragSource *drag;

  guint n_rows;
  FbRef current;
  GArray *selected; /* of FbRef; empty while only the current row is */
  int anchor;       /* the row from which Shift extends, or -1 */
  gboolean is_stale, reveals;

  GtkEditable *entry; /* while a cell is edited */
  char *settled;      /* its text when it opened, or was last sent */
  gboolean is_sent;
} FbTablePanePrivate;

FbTablePanePrivate *fb_table_pane_get_private (FbTablePane *self);

/* fb-table-editing.c. It returns FALSE if the cell at the cursor cannot be edited. */
gboolean fb_table_pane_edit (FbTablePane *self);
gboolean fb_table_pane_can_edit (FbTablePane *self, FbRef subject, FbProperty property);
void fb_table_pane_stop_editing (FbTablePane *self);

/* Gives the cell at the cursor the value @word. */
void fb_table_pane_send_edit (FbTablePane *self, const char *word);

/* Closes the entry, or sends what was typed in it. */
void fb_table_pane_leave_entry (FbTablePane *self);

/* fb-table-actions.c */
void fb_table_pane_install_actions (GtkWidgetClass *widget_class);
void fb_table_pane_add_input (FbTablePane *self);

/* fb-table-selection.c. The first follows a move of the cursor, while `current` is still the row that it
 * left. */
void fb_table_pane_select (FbTablePane *self);
void fb_table_pane_select_all (FbTablePane *self);
void fb_table_pane_unselect (FbTablePane *self);

/* The tags of the selected rows that are listed and have a live value. Returns: (transfer full). */
GStrv fb_table_pane_dup_selected_tags (FbTablePane *self);
