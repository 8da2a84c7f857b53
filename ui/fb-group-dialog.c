#include "ui/fb-group-dialog.h"

#include "engine/commands/fb-group.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

/* A large selection has thousands of possible ports, of which a composite can have only so many. */
#define MOST_OFFERED 200

typedef struct
{
  FbRef variable;
  GtkCheckButton *is_wanted;
  GtkEditable *name;
} Line;

typedef struct
{
  FbDiagramView *diagram;
  GArray *ids, *lines;
  GtkEditable *composite, *description, *instance;
  char *instance_path; /* as it was submitted */
} Grouping;

static void
grouping_free (gpointer data)
{
  Grouping *self = data;

  g_object_unref (self->diagram);
  g_array_unref (self->ids);
  g_array_unref (self->lines);
  g_free (self->instance_path);
  g_free (self);
}

static gboolean
append_ports (Grouping *self, const FbModel *model, GString *text, GError **error)
{
  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);
      g_autofree char *name = fb_question_dup_answer (line->name);
      g_autofree char *tag = fb_model_dup_tag (model, line->variable);

      if (!tag || !gtk_check_button_get_active (line->is_wanted))
        continue;
      if (!fb_is_name (name))
        return fb_refuse (error, _ ("“%s” cannot name the port for %s. Use letters, digits, _ and -."), name,
                          tag);
      fb_append_text (text, name, tag);
    }
  return TRUE;
}

static char *
build_group (const FbModel *model, gpointer data, GError **error)
{
  Grouping *self = data;
  g_autofree char *composite = fb_question_dup_answer (self->composite);
  g_autofree char *description = fb_question_dup_answer (self->description);
  g_autofree char *instance = fb_question_dup_answer (self->instance);
  g_autoptr (GString) text = g_string_new ("group ");

  if (!fb_check_name (model, 0, composite, error) ||
      (!fb_is_name (instance) && !fb_check_name (model, 0, instance, error)))
    return NULL;
  fb_append_word (text, instance);
  g_string_append_printf (text, " %s", composite);
  for (guint i = 0; i < self->ids->len; i++)
    {
      const FbItem *item = fb_model_get (model, g_array_index (self->ids, FbId, i));

      if (!item || item->kind == FB_ITEM_VARIABLE)
        continue;
      g_string_append_printf (text, " %s", item->name);
      g_free (self->instance_path);
      self->instance_path = fb_model_dup_beside (model, item, instance);
    }
  if (!append_ports (self, model, text, error))
    return NULL;
  if (*description)
    {
      g_string_append_printf (text, "\nedit %s", composite);
      fb_append_text (text, "desc", description);
    }
  return g_strdup (text->str);
}

static void
on_grouped (Grouping *self)
{
  FbSession *session = fb_surface_get_session (FB_SURFACE (self->diagram));
  const FbItem *instance =
      session ? fb_model_find (fb_session_get_model (session), self->instance_path) : NULL;

  if (instance)
    fb_diagram_view_reveal (self->diagram, instance->id);
}

static GtkWidget *
cell_new (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static void
add_line (Grouping *self, GtkGrid *grid, int row, const FbModel *model, const FbGroupPort *port)
{
  const FbShape *shape = fb_model_get (model, port->port.id)->module.shape;
  const char *help = shape->ports[fb_shape_find_key (shape, port->port.port)].help;
  g_autofree char *path = fb_model_dup_tag (model, port->variable);
  const char *tag = fb_name_get_local (path);
  g_autofree char *check_name = g_strconcat ("port:", tag, NULL);
  g_autofree char *entry_name = g_strconcat ("port-name:", tag, NULL);
  g_autofree char *entry_label = g_strdup_printf (_ ("Name of the Port for %s"), tag);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", check_name, "child", cell_new (tag, "tag"),
                                   "active", port->is_needed, "sensitive", !port->is_needed, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", entry_name, "text", port->name, "width-chars", 10,
                                   "max-width-chars", 10, "activates-default", TRUE, NULL);
  GtkWidget *about = cell_new (help ? _ (help) : "", "hint");
  Line line = { port->variable, GTK_CHECK_BUTTON (check), GTK_EDITABLE (entry) };

  g_object_set (about, "hexpand", TRUE, "tooltip-text", help ? _ (help) : NULL, NULL);
  g_object_bind_property (check, "active", entry, "sensitive", G_BINDING_SYNC_CREATE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, tag, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, entry_label, -1);
  gtk_grid_attach (grid, check, 0, row, 1, 1);
  gtk_grid_attach (grid, entry, 1, row, 1, 1);
  gtk_grid_attach (grid, about, 2, row, 1, 1);
  g_array_append_val (self->lines, line);
}

/* By role, and those that are needed first. */
static GtkWidget *
ports_new (Grouping *self, const FbModel *model, const GArray *ports)
{
  const struct
  {
    FbRole role;
    const char *heading;
  } roles[] = { { FB_INPUT, _ ("Inputs") },
                { FB_OUTPUT, _ ("Outputs") },
                { FB_COEFFICIENT, _ ("Parameters") } };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 12, NULL);
  int row = 0;

  for (guint r = 0; r < G_N_ELEMENTS (roles); r++)
    for (int is_needed = TRUE, n_lines = 0; is_needed >= FALSE; is_needed--)
      for (guint i = 0; i < ports->len && n_lines < MOST_OFFERED; i++)
        {
          const FbGroupPort *port = &g_array_index (ports, FbGroupPort, i);

          if (port->role != roles[r].role || port->is_needed != is_needed)
            continue;
          if (n_lines++ == 0)
            gtk_grid_attach (grid, cell_new (roles[r].heading, "section"), 0, row++, 3, 1);
          add_line (self, grid, row++, model, port);
        }

  gtk_widget_add_css_class (GTK_WIDGET (grid), "table");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame", TRUE,
                       "overlay-scrolling", FALSE, "propagate-natural-height", TRUE,
                       "propagate-natural-width", TRUE, "max-content-height", 250, "child",
                       g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", grid, NULL), NULL);
}

static const FbItem *
find_module (const FbModel *model, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    if (fb_model_get (model, g_array_index (ids, FbId, i))->kind == FB_ITEM_MODULE)
      return fb_model_get (model, g_array_index (ids, FbId, i));
  return NULL;
}

static void
present (FbDiagramView *diagram, FbSession *session, GArray *ids, const FbItem *module)
{
  const FbModel *model = fb_session_get_model (session);
  g_autoptr (GArray) ports = fb_group_list_ports (model, (FbId *) ids->data, ids->len);
  /* Translators: the names offered for a new composite and its instance; they cannot have spaces */
  g_autofree char *composite = fb_model_make_name (model, _ ("Composite1"));
  g_autofree char *wanted = fb_model_dup_beside (model, module, _ ("Unit1"));
  g_autofree char *instance = fb_model_make_name (model, wanted);
  Grouping *self = g_new0 (Grouping, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (diagram))),
                                          _ ("Make Composite"), _ ("_Make"), self, grouping_free);

  self->diagram = g_object_ref (diagram);
  self->ids = g_array_ref (ids);
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->composite = fb_question_add_entry (question, _ ("Composite"), composite);
  self->instance = fb_question_add_entry (question, _ ("This Instance"), fb_name_get_local (instance));
  self->description = fb_question_add_entry (question, _ ("Description"), NULL);
  fb_question_add_hint (question,
                        _ ("Each wire that crosses the edge becomes a port. Tick what else should be "
                           "one, such as a parameter that differs between instances."));
  fb_question_add (question, NULL, ports_new (self, model, ports));
  fb_question_submit (question, session, build_group);
  g_signal_connect_swapped (question, "submitted", G_CALLBACK (on_grouped), self);
  gtk_window_present (GTK_WINDOW (question));
}

void
fb_ask_make_composite (FbDiagramView *diagram)
{
  FbSession *session = fb_surface_get_session (FB_SURFACE (diagram));
  g_autoptr (GArray) ids = fb_diagram_view_dup_selection (diagram);
  const FbItem *module = find_module (fb_session_get_model (session), ids);

  if (module)
    present (diagram, session, ids, module);
  else
    gtk_widget_activate_action (GTK_WIDGET (diagram), "win.toast", "s",
                                _ ("First select the blocks that the composite is to be made of"));
}
