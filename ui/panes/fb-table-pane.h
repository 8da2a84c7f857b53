/* What the panes that list a model's things have in common: a grid whose cells edit in place, live values for
 * the rows in view, a tag's menu and its drag. A subclass says what the rows are.
 *
 * A column's content is an FbProperty, or from FB_N_PROPERTIES on the subclass's own. */
#pragma once

#include "engine/query/fb-property.h"
#include "engine/session/fb-session.h"
#include "ui/panes/fb-grid.h"

#define FB_TYPE_TABLE_PANE (fb_table_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbTablePane, fb_table_pane, FB, TABLE_PANE, GtkBox)

struct _FbTablePaneClass
{
  GtkBoxClass parent_class;

  gboolean sorts;
  gboolean leads;                /* a click shows the row on the diagram, and nothing is edited */
  gboolean stands_for_variables; /* what a row's menu shows and copies is its variable, not its subject */

  /* Makes the rows current, and returns how many there are. It is called only while the pane is seen. */
  guint (*refresh) (FbTablePane *self);
  FbRef (*get_subject) (FbTablePane *self, guint row);

  /* These have defaults, which go by the subject. */
  FbRef (*get_variable) (FbTablePane *self, guint row);
  void (*describe) (FbTablePane *self, guint row, int content, FbGridCell *cell);

  /* These may be NULL. */
  void (*note_changes) (FbTablePane *self, const FbChanges *changes); /* also while it is not seen */
  void (*click_icon) (FbTablePane *self, guint row);
  void (*extend_menu) (FbTablePane *self, GMenu *section, FbRef subject);
  void (*drop_tag) (FbTablePane *self, const char *tag);
  void (*drop_row) (FbTablePane *self, guint row, guint onto); /* both its own */

  /* For a subclass whose own columns are edited. A cell that cannot be has no entry, and one that is typed in
   * has no choices. An empty choice leaves the value unsaid. Each returns: (transfer full) (nullable). */
  char *(*dup_entry) (FbTablePane *self, FbRef subject, int content);
  GStrv (*list_choices) (FbTablePane *self, int content);
  char *(*build_edit) (FbTablePane *self, const FbModel *model, FbRef subject, int content, const char *typed,
                       GError **error);
};

/* For subclasses, once. @tools, which may be NULL, are its controls for the tab bar. */
void fb_table_pane_set_up (FbTablePane *self, FbSession *session, const FbGridColumn *columns,
                           const char *label, GtkWidget *tools);

FbSession *fb_table_pane_get_session (FbTablePane *self);
const FbModel *fb_table_pane_get_model (FbTablePane *self);
FbGrid *fb_table_pane_get_grid (FbTablePane *self);
GtkWidget *fb_table_pane_get_tools (FbTablePane *self);

/* The subject at the cursor, or none. */
FbRef fb_table_pane_get_current (FbTablePane *self);

/* Those that are selected and listed, or else the current one. Returns: (transfer full): of FbRef. */
GArray *fb_table_pane_list_selected (FbTablePane *self);

/* Has the rows made again, now or when the pane is next seen. */
void fb_table_pane_refresh (FbTablePane *self);

/* The same, and it goes to the top. */
void fb_table_pane_restart (FbTablePane *self);

/* The same, and it puts the cursor on @subject. */
void fb_table_pane_reveal (FbTablePane *self, FbRef subject);

/* What it says while it has no rows. */
void fb_table_pane_set_empty_text (FbTablePane *self, const char *title, const char *advice);

/* Submits what @build makes, and shows a refusal as a toast. @data is freed with @free_data. */
void fb_table_pane_submit (FbTablePane *self, FbBuildFunc build, gpointer data, GDestroyNotify free_data);
