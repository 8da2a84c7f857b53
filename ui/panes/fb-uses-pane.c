#include "ui/panes/fb-uses-pane.h"

#include "engine/query/fb-uses.h"

#include <glib/gi18n-lib.h>

enum
{
  PLACE = FB_N_PROPERTIES,
  USE,
  SIGNAL,
  UNIT,
};

static const FbGridColumn columns[] = {
  { N_ ("Place"), 196, PLACE, FB_GRID_ICONS | FB_GRID_EXPANDS },
  { N_ ("Use"), 104, USE },
  { N_ ("Signal"), 120, SIGNAL, FB_GRID_EXPANDS },
  { N_ ("Value"), 76, FB_PROPERTY_VALUE, FB_GRID_NUMBERS },
  { N_ ("Unit"), 50, UNIT },
  { N_ ("Sheet"), 90, FB_PROPERTY_SHEET },
  { N_ ("Description"), 100, FB_PROPERTY_DESC, FB_GRID_EXPANDS },
  { NULL },
};

struct _FbUsesPane
{
  FbTablePane parent_instance;

  FbTrail *trail; /* or NULL */
  const GArray *steps;
};

G_DEFINE_FINAL_TYPE (FbUsesPane, fb_uses_pane, FB_TYPE_TABLE_PANE)

static const FbTrailStep *
get_step (FbTablePane *pane, guint row)
{
  return &g_array_index (FB_USES_PANE (pane)->steps, FbTrailStep, row);
}

static guint
refresh (FbTablePane *pane)
{
  FbUsesPane *self = FB_USES_PANE (pane);

  self->steps = self->trail != NULL ? fb_trail_refresh (self->trail) : NULL;
  return self->steps != NULL ? self->steps->len : 0;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return get_step (pane, row)->use.place;
}

static FbRef
get_variable (FbTablePane *pane, guint row)
{
  return get_step (pane, row)->use.variable;
}

static const char *
describe_use (FbUsesPane *self, const FbTrailStep *step)
{
  static const char *const words[] = {
    [FB_USE_WRITER] = N_ ("← Writes"), [FB_USE_SOURCE] = N_ ("← Source"), [FB_USE_READER] = N_ ("→ Reads"),
    [FB_USE_TREND] = N_ ("Trends"),    [FB_USE_WATCH] = N_ ("Watches"),   [FB_USE_MENTION] = N_ ("Refers to"),
  };

  if (fb_use_is_pipe (fb_table_pane_get_model (FB_TABLE_PANE (self)), &step->use))
    return step->closes_loop ? _ ("Pipes back") : _ ("Piped to");
  if (step->closes_loop)
    return step->use.kind == FB_USE_WRITER ? _ ("← Loops back") : _ ("→ Loops back");
  if (step->use.kind == FB_USE_SUBJECT)
    return fb_trail_can_open (self->trail, step) ? NULL : _ ("Not used");
  return _ (words[step->use.kind]);
}

static void
describe (FbTablePane *pane, guint row, int content, FbGridCell *cell)
{
  FbUsesPane *self = FB_USES_PANE (pane);
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbTrailStep *step = get_step (pane, row);

  if (content == PLACE)
    {
      cell->text = fb_model_dup_tag (model, step->use.place);
      cell->depth = step->depth;
      cell->style = step->depth == 0 ? "root" : "switch";
      if (fb_trail_can_open (self->trail, step))
        cell->icon = step->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
    }
  else if (content == USE)
    cell->text = g_strdup (describe_use (self, step));
  else if (content == SIGNAL || content == UNIT)
    cell->text = fb_property_dup_text (model, step->use.variable,
                                       content == UNIT ? FB_PROPERTY_UNIT : FB_PROPERTY_NAME);
  else
    FB_TABLE_PANE_CLASS (fb_uses_pane_parent_class)->describe (pane, row, content, cell);
}

static void
set_open (FbTablePane *pane, guint row, gboolean is_open)
{
  FbGrid *grid = fb_table_pane_get_grid (pane);
  guint last = row;

  fb_trail_set_open (FB_USES_PANE (pane)->trail, get_step (pane, row), is_open);
  fb_table_pane_refresh (pane);

  /* As many of the new rows as fit come into view. */
  while (last + 1 < FB_USES_PANE (pane)->steps->len &&
         get_step (pane, last + 1)->depth > get_step (pane, row)->depth)
    last++;
  fb_grid_move_cursor (grid, (int) last, -1);
  fb_grid_move_cursor (grid, (int) row, -1);
}

static void
click_icon (FbTablePane *pane, guint row)
{
  set_open (pane, row, !get_step (pane, row)->is_open);
}

static gboolean
on_key (FbTablePane *pane, guint key)
{
  int row = fb_grid_get_cursor_row (fb_table_pane_get_grid (pane));

  if (row < 0 || (key != GDK_KEY_Left && key != GDK_KEY_Right) ||
      !gtk_widget_has_focus (GTK_WIDGET (fb_table_pane_get_grid (pane))))
    return FALSE;
  set_open (pane, (guint) row, key == GDK_KEY_Right);
  return TRUE;
}

void
fb_uses_pane_show (FbUsesPane *self, const char *name)
{
  FbTablePane *pane = FB_TABLE_PANE (self);
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbItem *item = fb_model_find (model, name);
  g_autoptr (FbTrail) old = NULL;
  g_autoptr (GError) error = NULL;
  FbRef subject;

  if (item != NULL && item->kind == FB_ITEM_MODULE)
    subject = (FbRef){ item->id };
  else if (!fb_model_resolve (model, name, &subject, &error))
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
      return;
    }
  old = self->trail;
  self->trail = fb_trail_new (model, subject);
  fb_table_pane_restart (pane);
  fb_table_pane_reveal (pane, subject);
}

static void
drop_tag (FbTablePane *pane, const char *tag)
{
  fb_uses_pane_show (FB_USES_PANE (pane), tag);
}

GtkWidget *
fb_uses_pane_new (FbSession *session)
{
  FbTablePane *pane = g_object_new (FB_TYPE_USES_PANE, NULL);

  fb_table_pane_set_up (pane, session, columns, _ ("Where Used"), NULL);
  fb_table_pane_set_empty_text (
      pane, _ ("Follow a Signal"),
      _ ("Drag a tag here, or choose Where Used in its menu, to see what writes and reads it."));
  return GTK_WIDGET (pane);
}

static void
fb_uses_pane_finalize (GObject *object)
{
  g_clear_pointer (&FB_USES_PANE (object)->trail, fb_trail_free);
  G_OBJECT_CLASS (fb_uses_pane_parent_class)->finalize (object);
}

static void
fb_uses_pane_class_init (FbUsesPaneClass *klass)
{
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_uses_pane_finalize;
  table_class->leads = TRUE;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->get_variable = get_variable;
  table_class->describe = describe;
  table_class->click_icon = click_icon;
  table_class->drop_tag = drop_tag;
}

static void
fb_uses_pane_init (FbUsesPane *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
