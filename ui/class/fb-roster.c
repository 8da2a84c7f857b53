#include "ui/class/fb-roster.h"

#include "canvas/fb-menu.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-ask-class.h"
#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-session-questions.h"
#include "ui/fb-question.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define LARGEST_DEALT_CREW 4

#define FB_TYPE_ROSTER (fb_roster_get_type ())
G_DECLARE_FINAL_TYPE (FbRoster, fb_roster, FB, ROSTER, GtkBox)

typedef struct
{
  char *name;
  GtkCheckButton *tick;
  GtkWidget *presence, *state;
  GtkEditable *crew;
} Row;

struct _FbRoster
{
  GtkBox parent_instance;

  GtkWidget *tools, *scroller, *list, *nobody, *unconnected;
  FbSession *session;
  GVariant *users; /* that are shown */
  GArray *rows;    /* of Row */
  gboolean is_asking;
};

G_DEFINE_FINAL_TYPE (FbRoster, fb_roster, GTK_TYPE_BOX)

static guint changed_signal;

static Row *
get_row (GArray *rows, guint i)
{
  return &g_array_index (rows, Row, i);
}

static void
clear_row (gpointer row)
{
  g_free (((Row *) row)->name);
}

static GArray *
create_rows (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, clear_row);
  return rows;
}

static void
tell (FbRoster *self)
{
  g_signal_emit (self, changed_signal, 0);
}

GVariant *
fb_roster_dup_crews (GtkWidget *roster)
{
  FbRoster *self = FB_ROSTER (roster);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) members = fb_name_table_new (NULL, (GDestroyNotify) g_variant_builder_unref);
  GVariantBuilder crews;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = get_row (self->rows, i);
      g_autofree char *typed = fb_question_dup_answer (row->crew);
      const char *crew = *typed ? typed : row->name;

      if (!gtk_check_button_get_active (row->tick))
        continue;
      if (!g_hash_table_contains (members, crew))
        {
          g_ptr_array_add (names, g_strdup (crew));
          g_hash_table_insert (members, names->pdata[names->len - 1],
                               g_variant_builder_new (G_VARIANT_TYPE_STRING_ARRAY));
        }
      g_variant_builder_add (g_hash_table_lookup (members, crew), "s", row->name);
    }
  g_variant_builder_init (&crews, G_VARIANT_TYPE ("a(sas)"));
  for (guint i = 0; i < names->len; i++)
    g_variant_builder_add (&crews, "(sas)", names->pdata[i], g_hash_table_lookup (members, names->pdata[i]));
  return g_variant_ref_sink (g_variant_builder_end (&crews));
}

/* ---- The list ---- */

static gboolean
is_connected (FbRoster *self, const Row *row)
{
  const GPtrArray *peers = fb_session_get_peers (self->session);

  for (guint i = 0; i < peers->len; i++)
    if (fb_same_name (((const FbPeer *) peers->pdata[i])->user->name, row->name))
      return TRUE;
  return FALSE;
}

static void
show_presence (FbRoster *self)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = get_row (self->rows, i);
      gboolean is_here = is_connected (self, row);

      has_any |= is_here;
      fb_show_text (row->state, is_here ? _ ("Connected") : _ ("Not connected"));
      fb_set_style (row->state, "dim-label", !is_here);
      fb_set_style (row->presence, "here", is_here);
    }
  gtk_widget_set_visible (self->unconnected, self->rows->len > 0 && !has_any);
}

/* @before has the rows that were there. */
static void
add_row (FbRoster *self, const char *name, FbUserRole role, GArray *before)
{
  g_autofree char *id = g_strconcat ("user:", name, NULL);
  g_autofree char *crew_label = g_strdup_printf (_ ("Crew of %s"), name);
  GtkWidget *line = fb_add_box (self->list, GTK_ORIENTATION_HORIZONTAL, 6, "user");
  GtkWidget *words = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  Row row = { g_strdup (name), g_object_new (GTK_TYPE_CHECK_BUTTON, "child", words, "active",
                                             role == FB_OPERATOR, "hexpand", TRUE, NULL) };

  gtk_widget_set_name (line, id);
  fb_add_label (words, name, NULL);
  if (role != FB_OPERATOR)
    fb_add_label (words, fb_user_role_get_label (role), "dim-label caption");
  fb_name_control (row.tick, name);
  gtk_box_append (GTK_BOX (line), GTK_WIDGET (row.tick));
  row.presence = fb_add_box (line, GTK_ORIENTATION_HORIZONTAL, 0, "presence");
  gtk_widget_set_valign (row.presence, GTK_ALIGN_CENTER);
  row.state = fb_add_label (line, NULL, "caption");
  gtk_label_set_width_chars (GTK_LABEL (row.state), 15);
  row.crew = g_object_new (GTK_TYPE_ENTRY, "name", "crew", "placeholder-text", _ ("Alone"), "max-length",
                           FB_MAX_CREW_NAME_LENGTH, "truncate-multiline", TRUE, NULL);
  fb_name_control (row.crew, crew_label);
  gtk_box_append (GTK_BOX (line), GTK_WIDGET (row.crew));

  for (guint i = 0; i < before->len; i++)
    if (g_str_equal (get_row (before, i)->name, name))
      {
        gtk_check_button_set_active (row.tick, gtk_check_button_get_active (get_row (before, i)->tick));
        gtk_editable_set_text (row.crew, gtk_editable_get_text (get_row (before, i)->crew));
      }
  g_object_bind_property (row.tick, "active", row.crew, "sensitive", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (row.tick, "toggled", G_CALLBACK (tell), self);
  g_signal_connect_swapped (row.crew, "changed", G_CALLBACK (tell), self);
  g_array_append_val (self->rows, row);
}

static void
fill (FbRoster *self)
{
  g_autoptr (GArray) before = self->rows;
  GVariantIter users;
  const char *name;
  guint role;

  self->rows = create_rows ();
  g_variant_iter_init (&users, self->users);
  while (g_variant_iter_next (&users, "(&suas)", &name, &role, NULL))
    if (!fb_user_role_sees_training (role))
      add_row (self, name, role, before);
  for (guint i = 0; i < before->len; i++)
    gtk_box_remove (GTK_BOX (self->list), gtk_widget_get_first_child (self->list));
  gtk_widget_set_visible (self->nobody, self->rows->len == 0);
  gtk_widget_set_visible (self->scroller, self->rows->len > 0);
  gtk_widget_set_sensitive (self->tools, self->rows->len > 0);
  show_presence (self);
  tell (self);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbRoster) self = data;
  g_autoptr (GVariant) users = fb_session_ask_finish (FB_SESSION (session), result, NULL);

  self->is_asking = FALSE;
  if (!users || !g_variant_is_of_type (users, G_VARIANT_TYPE ("a" FB_USER_TYPE)) ||
      (self->users && g_variant_equal (users, self->users)))
    return;
  g_clear_pointer (&self->users, g_variant_unref);
  self->users = g_steal_pointer (&users);
  fill (self);
}

void
fb_roster_reload (GtkWidget *roster)
{
  FbRoster *self = FB_ROSTER (roster);

  if (self->is_asking)
    return;
  self->is_asking = TRUE;
  fb_session_ask (self->session, FB_ASK_USERS, NULL, NULL, on_answered, g_object_ref (self));
}

/* ---- Many at once ---- */

static void
activate_tick (GtkWidget *widget, const char *action, GVariant *which)
{
  FbRoster *self = FB_ROSTER (widget);
  const char *word = g_variant_get_string (which, NULL);

  for (guint i = 0; i < self->rows->len; i++)
    gtk_check_button_set_active (get_row (self->rows, i)->tick,
                                 g_str_equal (word, "all") || (g_str_equal (word, "connected") &&
                                                               is_connected (self, get_row (self->rows, i))));
}

static void
activate_deal (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbRoster *self = FB_ROSTER (widget);
  guint size = g_variant_get_uint32 (parameter), n_dealt = 0;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = get_row (self->rows, i);
      g_autofree char *crew = size > 1 && gtk_check_button_get_active (row->tick)
                                  ? g_strdup_printf (_ ("Crew %u"), n_dealt++ / size + 1)
                                  : g_strdup ("");

      gtk_editable_set_text (row->crew, crew);
    }
}

static void
add_menu (FbRoster *self, const char *name, const char *label, GMenu *menu)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "name", name, "label", label, "menu-model", menu, NULL);

  fb_name_control (button, label);
  gtk_box_append (GTK_BOX (self->tools), button);
}

static void
add_tools (FbRoster *self)
{
  GtkWidget *line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "caption-line");
  g_autoptr (GMenu) ticks = g_menu_new (), crews = g_menu_new ();

  gtk_widget_set_hexpand (fb_add_label (line, _ ("Trainees"), "heading"), TRUE);
  self->tools = fb_add_box (line, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  g_menu_append (ticks, _ ("Everyone"), "roster.tick::all");
  g_menu_append (ticks, _ ("Those Connected"), "roster.tick::connected");
  g_menu_append (ticks, _ ("Nobody"), "roster.tick::none");
  for (guint size = 1; size <= LARGEST_DEALT_CREW; size++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Crews of %u"), size);

      fb_menu_add (crews, size > 1 ? label : _ ("Each Alone"), "roster.deal", g_variant_new_uint32 (size));
    }
  add_menu (self, "choose", _ ("Choose"), ticks);
  add_menu (self, "deal", _ ("Crews"), crews);
}

/* The button is there only at a station that has its action. */
static GtkWidget *
add_advice (FbRoster *self, const char *name, const char *text, const char *label, const char *action)
{
  GtkWidget *box = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 12, "advice");
  GtkWidget *words = fb_add_wrapping_label (box, NULL),
            *button = fb_add_button (box, NULL, label, NULL, action);

  fb_show_remark (words, text);
  gtk_widget_set_hexpand (words, TRUE);
  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  g_object_set (box, "name", name, "visible", FALSE, NULL);
  return box;
}

GtkWidget *
fb_roster_new (FbSession *session)
{
  FbRoster *self = g_object_new (FB_TYPE_ROSTER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  self->session = g_object_ref (session);
  add_tools (self);
  self->nobody =
      add_advice (self, "no-users",
                  _ ("The project has no trainees yet. An engineer adds each as a user, with the role "
                     "of operator."),
                  _ ("Users…"), "win.users");
  self->unconnected =
      add_advice (self, "nobody-connected",
                  _ ("No trainee is connected. They can connect while the project is shared or "
                     "served, also after the class has begun."),
                  _ ("Share…"), "win.share");
  self->list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, "card");
  gtk_widget_set_valign (self->list, GTK_ALIGN_START);
  self->scroller = fb_column_scroller_new (self->list);
  g_object_set (self->scroller, "vexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), self->scroller);
  g_signal_connect_object (session, "peers-changed", G_CALLBACK (show_presence), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
fb_roster_finalize (GObject *object)
{
  FbRoster *self = FB_ROSTER (object);

  g_clear_pointer (&self->users, g_variant_unref);
  g_array_unref (self->rows);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_roster_parent_class)->finalize (object);
}

static void
fb_roster_class_init (FbRosterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_roster_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "roster.tick", "s", activate_tick);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "roster.deal", "u", activate_deal);
  changed_signal =
      g_signal_new ("changed", FB_TYPE_ROSTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_roster_init (FbRoster *self)
{
  self->rows = create_rows ();
}
