/* Editing a cell of a table pane. Enter and leaving commit, Escape abandons, and what is refused stays. */
#include "canvas/fb-access.h"
#include "ui/panes/fb-grid-private.h"
#include "ui/panes/fb-menus.h"
#include "ui/panes/fb-table-pane-private.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbTablePane *pane;
  GtkEditable *entry; /* that it was typed in, or NULL */
  FbBuildFunc build;
  gpointer data;
  GDestroyNotify free_data;
} Request;

typedef struct
{
  FbRef subject;
  FbProperty property;
  char *word;
  FbTablePane *pane; /* which its request keeps */
} Edit;

/* Whether the subclass says how that column is edited. */
static gboolean
is_own (FbTablePane *self, int content)
{
  return content >= FB_N_PROPERTIES && FB_TABLE_PANE_GET_CLASS (self)->dup_entry != NULL;
}

static void
set_refusal (FbTablePanePrivate *priv, const char *reason)
{
  gtk_label_set_text (priv->refusal, reason != NULL ? reason : "");
  gtk_widget_set_visible (GTK_WIDGET (priv->refusal), reason != NULL);
  if (reason != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (priv->entry), "error");
}

void
fb_table_pane_stop_editing (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  if (priv->entry == NULL)
    return;
  priv->entry = NULL;
  g_clear_pointer (&priv->settled, g_free);
  set_refusal (priv, NULL);
  fb_grid_set_editor (priv->grid, NULL);
}

static char *
build_request (const FbModel *model, gpointer user_data, GError **error)
{
  const Request *request = user_data;

  return request->build (model, request->data, error);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;
  g_autoptr (FbTablePane) self = request->pane;
  g_autoptr (GtkEditable) entry = request->entry;
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  g_autoptr (GError) error = NULL;
  gboolean accepted = fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  gboolean is_open = entry != NULL && entry == priv->entry;

  request->free_data (request->data);
  if (is_open)
    priv->is_sent = FALSE;
  if (is_open && !accepted)
    set_refusal (priv, error->message);
  else if (is_open && g_str_equal (priv->settled, gtk_editable_get_text (entry)))
    fb_table_pane_stop_editing (self);
  else if (!accepted && priv->session != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
}

static void
send (Request request)
{
  g_object_ref (request.pane);
  if (request.entry != NULL)
    g_object_ref (request.entry);
  fb_session_submit_built (fb_table_pane_get_session (request.pane), build_request, FB_SUBMIT_NONE,
                           on_answered, g_memdup2 (&request, sizeof request));
}

void
fb_table_pane_submit (FbTablePane *self, FbBuildFunc build, gpointer data, GDestroyNotify free_data)
{
  send ((Request){ self, NULL, build, data, free_data });
}

static char *
build_edit (const FbModel *model, gpointer user_data, GError **error)
{
  const Edit *edit = user_data;

  if (is_own (edit->pane, edit->property))
    return FB_TABLE_PANE_GET_CLASS (edit->pane)
        ->build_edit (edit->pane, model, edit->subject, edit->property, edit->word, error);
  return fb_property_build_edit (model, edit->subject, edit->property, edit->word, error);
}

static void
edit_free (gpointer edit)
{
  g_free (((Edit *) edit)->word);
  g_free (edit);
}

void
fb_table_pane_send_edit (FbTablePane *self, const char *word)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  Edit edit = { priv->current, fb_grid_get_cursor_column (priv->grid)->content, g_strdup (word), self };

  send ((Request){ self, priv->entry, build_edit, g_memdup2 (&edit, sizeof edit), edit_free });
}

static gboolean
is_untouched (FbTablePanePrivate *priv)
{
  return g_str_equal (priv->settled, gtk_editable_get_text (priv->entry));
}

static gboolean
is_awaited (FbTablePanePrivate *priv)
{
  return priv->is_sent || gtk_widget_get_visible (GTK_WIDGET (priv->refusal));
}

static void
commit (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  FbProperty property = fb_grid_get_cursor_column (priv->grid)->content;
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (priv->entry)));
  gboolean is_number = !is_own (self, property) && fb_property_is_number (property) &&
                       (*typed != '\0' || property == FB_PROPERTY_VALUE);
  g_autoptr (GError) error = NULL;
  g_autofree char *word = is_number ? fb_entry_to_word (typed, &error) : g_strdup (typed);

  /* A live value may have moved on since the entry opened, so it is sent even as it stands. */
  if (is_untouched (priv) && !is_awaited (priv) && property != FB_PROPERTY_VALUE)
    {
      fb_table_pane_stop_editing (self);
      return;
    }
  g_free (priv->settled);
  priv->settled = g_strdup (gtk_editable_get_text (priv->entry));
  priv->is_sent = error == NULL;
  if (error == NULL)
    fb_table_pane_send_edit (self, word);
  else
    set_refusal (priv, error->message);
}

void
fb_table_pane_leave_entry (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  if (priv->entry != NULL && !is_untouched (priv))
    commit (self);
  else if (priv->entry != NULL && !is_awaited (priv))
    fb_table_pane_stop_editing (self);
}

static void
leave_if_unfocused (gpointer user_data)
{
  g_autoptr (FbTablePane) self = user_data;
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  if (priv->entry != NULL && gtk_widget_get_focus_child (GTK_WIDGET (priv->entry)) == NULL)
    fb_table_pane_leave_entry (self);
}

/* The entry cannot go while GTK is still moving the focus out of it. */
static void
on_focus_left (FbTablePane *self)
{
  if (fb_table_pane_get_private (self)->entry != NULL)
    g_idle_add_once (leave_if_unfocused, g_object_ref (self));
}

static char *
dup_editable_text (FbTablePanePrivate *priv, FbProperty property)
{
  const FbModel *model = fb_session_get_model (priv->session);
  FbReading reading = fb_session_read (priv->session, priv->current);
  double number = fb_property_get_number (model, priv->current, property);
  FbVariableInfo info;

  if (!fb_property_is_number (property) || property == FB_PROPERTY_STEP)
    return fb_property_dup_text (model, priv->current, property);
  if (property == FB_PROPERTY_VALUE && !(reading.quality & FB_QUALITY_UNKNOWN))
    number = reading.value;
  if (property == FB_PROPERTY_VALUE && fb_model_describe (model, priv->current, &info) &&
      info.type == FB_BOOL)
    return g_strdup (number != 0 ? "true" : "false");
  return isnan (number) ? NULL : fb_format_entry (number);
}

static void
open_entry (FbTablePane *self, const FbGridColumn *column)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_autofree char *text =
      is_own (self, column->content)
          ? FB_TABLE_PANE_GET_CLASS (self)->dup_entry (self, priv->current, column->content)
          : dup_editable_text (priv, column->content);

  priv->settled = g_strdup (text != NULL ? text : "");
  priv->is_sent = FALSE;
  priv->entry = g_object_new (GTK_TYPE_ENTRY, "text", priv->settled, "width-chars", 2, "xalign",
                              column->flags & FB_GRID_NUMBERS ? 1.0 : 0.0, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (column->title), -1);
  g_signal_connect_swapped (priv->entry, "activate", G_CALLBACK (commit), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (priv->entry), focus);
  fb_grid_set_editor (priv->grid, GTK_WIDGET (priv->entry));
}

/* Returns FALSE if the cell has no choices. */
static gboolean
offer_choices (FbTablePane *self, int content)
{
  FbGrid *grid = fb_table_pane_get_grid (self);
  g_auto (GStrv) choices =
      is_own (self, content) ? FB_TABLE_PANE_GET_CLASS (self)->list_choices (self, content) : NULL;
  g_autoptr (GMenu) menu = g_menu_new ();
  GdkRectangle cell = fb_grid_get_cursor_area (grid);

  if (choices == NULL)
    return FALSE;
  for (guint i = 0; choices[i] != NULL; i++)
    fb_menu_append_with_text (menu, *choices[i] != '\0' ? choices[i] : _ ("Automatic"), "table.choose",
                              choices[i]);
  fb_menu_pop_up (menu, GTK_BOX (self), GTK_WIDGET (grid), cell.x, cell.y + cell.height);
  return TRUE;
}

gboolean
fb_table_pane_can_edit (FbTablePane *self, FbRef subject, FbProperty property)
{
  g_autofree char *entry =
      is_own (self, property) ? FB_TABLE_PANE_GET_CLASS (self)->dup_entry (self, subject, property) : NULL;

  return fb_station_has_role (fb_table_pane_get_session (self), FB_ENGINEER) &&
         (is_own (self, property)
              ? entry != NULL
              : fb_property_is_editable (fb_table_pane_get_model (self), subject, property));
}

gboolean
fb_table_pane_edit (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  const FbModel *model = fb_table_pane_get_model (self);
  const FbGridColumn *column = fb_grid_get_cursor_column (priv->grid);

  if (FB_TABLE_PANE_GET_CLASS (self)->leads ||
      !fb_table_pane_can_edit (self, fb_table_pane_get_current (self), column->content))
    return FALSE;
  if (column->content == FB_PROPERTY_ENABLED)
    {
      fb_table_pane_send_edit (
          self, fb_property_get_number (model, priv->current, column->content) != 0 ? "false" : "true");
      return TRUE;
    }
  if (offer_choices (self, column->content))
    return TRUE;
  if (priv->entry == NULL)
    open_entry (self, column);
  gtk_widget_grab_focus (GTK_WIDGET (priv->entry));
  return TRUE;
}
