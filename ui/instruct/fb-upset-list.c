#include "ui/instruct/fb-upset-list.h"

#include "canvas/fb-truths.h"
#include "canvas/fb-upset-text.h"
#include "engine/runtime/fb-action.h"
#include "engine/session/fb-ask-upsets.h"
#include "engine/session/fb-session-questions.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#define MOST_ROWS 100

/* Its text belongs to the answer. */
typedef struct
{
  guint number, kind;
  const char *tag, *command, *label;
  gint64 start_us, end_us;
  gboolean is_on;
  double truth, shown;
} Upset;

struct _FbUpsetList
{
  GtkBox parent_instance;

  GtkWidget *summary, *clear_all, *rows, *remark;

  FbSession *session;
  FbInquiry *inquiry;
  GVariant *answer;
  GArray *upsets;     /* of Upset */
  GPtrArray *details; /* a label for each of the first of those */
  char *listed;       /* what the rows were made from, so that new values take no button from the pointer */
};

G_DEFINE_FINAL_TYPE (FbUpsetList, fb_upset_list, GTK_TYPE_BOX)

static const Upset *
get_upset (FbUpsetList *self, guint index)
{
  return &g_array_index (self->upsets, Upset, index);
}

/* The named malfunction or the lesson that gave it, or NULL. */
static const FbItem *
find_owner (FbUpsetList *self, const Upset *upset)
{
  return *upset->label ? fb_model_find (fb_session_get_model (self->session), upset->label) : NULL;
}

/* A lesson would never end, or never come to its point, without its triggers. */
static gboolean
is_of_lesson (FbUpsetList *self, const Upset *upset)
{
  const FbItem *owner = find_owner (self, upset);

  return upset->kind == FB_ACTION_ARM && owner && owner->kind == FB_ITEM_LESSON;
}

/* ---- Clearing ---- */

static void
append_ending (GString *text, const Upset *upset)
{
  if (upset->kind == FB_ACTION_ARM)
    g_string_append_printf (text, "disarm %u\n", upset->number);
  else
    g_string_append_printf (text, "%s %s\n", upset->kind == FB_ACTION_FAIL ? "clear" : "release", upset->tag);
}

static void
on_clear_clicked (FbUpsetList *self, GObject *button)
{
  fb_submit_from (self, self->session, g_object_get_data (button, "fb-command"));
}

static void
set_command (gpointer button, GString *command)
{
  g_object_set_data_full (button, "fb-command", g_string_free (command, FALSE), g_free);
}

/* Takes @command. */
static void
add_clear_button (FbUpsetList *self, GtkWidget *row, const char *subject, GString *command)
{
  g_autofree char *label = g_strdup_printf (_ ("Clear: %s"), subject);
  GtkWidget *button = fb_add_button (row, "clear", label, "window-close-symbolic", NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_sensitive (button, command->len > 0);
  set_command (button, command);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clear_clicked), self);
}

/* ---- Rows ---- */

static void
add_row (FbUpsetList *self, GtkWidget *group, guint index)
{
  const Upset *upset = get_upset (self, index);
  g_autofree char *effect = fb_upset_dup_effect (fb_session_get_model (self->session), upset->command);
  g_autofree char *name = g_strconcat ("upset:", upset->tag, NULL);
  GtkWidget *row = fb_add_box (group, GTK_ORIENTATION_HORIZONTAL, 8, upset->is_on ? "upset on" : "upset");
  GtkWidget *sign = fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 0, "sign");
  GtkWidget *words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 0, NULL);
  GString *ending = g_string_new (NULL);

  gtk_widget_set_name (row, name);
  g_object_set (sign, "valign", GTK_ALIGN_START, "tooltip-text",
                upset->is_on ? C_ ("malfunction", "Active") : _ ("Armed"), NULL);
  gtk_widget_set_hexpand (words, TRUE);
  fb_show_remark (fb_add_wrapping_label (words, NULL), effect);
  self->details->pdata[index] = fb_add_wrapping_label (words, "detail numeric");
  append_ending (ending, upset);
  add_clear_button (self, row, effect, ending);
}

/* The upsets from @first on that have its label. */
static void
add_group (FbUpsetList *self, guint first)
{
  const char *label = get_upset (self, first)->label;
  const FbItem *owner = find_owner (self, get_upset (self, first));
  const char *title = owner && owner->desc ? owner->desc : label;
  g_autofree char *name = g_strconcat ("upsets:", label, NULL);
  GtkWidget *group = fb_add_box (self->rows, GTK_ORIENTATION_VERTICAL, 0, "group");
  GtkWidget *head = fb_add_box (group, GTK_ORIENTATION_HORIZONTAL, 8, "head");
  GString *ending = g_string_new (NULL);

  gtk_widget_set_name (group, name);
  g_object_set (fb_add_wrapping_label (head, "title"), "label", title, "visible", TRUE, "hexpand", TRUE,
                NULL);
  for (guint i = first; i < self->upsets->len; i++)
    if (g_str_equal (get_upset (self, i)->label, label))
      {
        if (!is_of_lesson (self, get_upset (self, i)))
          append_ending (ending, get_upset (self, i));
        if (i < self->details->len)
          add_row (self, group, i);
      }
  add_clear_button (self, head, title, ending);
}

static void
fill (FbUpsetList *self)
{
  GString *endings = g_string_new (NULL);
  guint n_on = 0, n = self->upsets->len;
  g_autofree char *summary = NULL;
  g_autofree char *more = g_strdup_printf (_ ("These are the first %d of %u."), MOST_ROWS, n);

  fb_empty_box (self->rows);
  g_ptr_array_set_size (self->details, 0);
  g_ptr_array_set_size (self->details, (int) MIN (n, MOST_ROWS));
  for (guint i = 0; i < n; i++)
    {
      const Upset *upset = get_upset (self, i);

      n_on += upset->is_on;
      if (!is_of_lesson (self, upset))
        append_ending (endings, upset);
      if (i >= MOST_ROWS || self->details->pdata[i])
        continue;
      if (*upset->label)
        add_group (self, i);
      else
        add_row (self, self->rows, i);
    }
  summary = g_strdup_printf (_ ("%u active, %u armed"), n_on, n - n_on);
  fb_show_text (self->summary, n > 0 ? summary : _ ("Nothing is active or armed"));
  fb_show_remark (self->remark, n == 0          ? _ ("Right-click any value, and choose Override or Fail.")
                                : n > MOST_ROWS ? more
                                                : NULL);
  gtk_widget_set_sensitive (self->clear_all, endings->len > 0);
  set_command (self->clear_all, endings);
}

static char *
dup_values (const FbModel *model, const Upset *upset)
{
  FbVariableInfo info = { FB_REAL };
  g_autofree char *shown = NULL, *truth = NULL;
  FbRef variable;

  if (fb_model_resolve (model, upset->tag, &variable, NULL))
    fb_model_describe (model, variable, &info);
  shown = fb_format_in_range ((FbReading){ upset->shown }, &info);
  truth = fb_format_in_range ((FbReading){ upset->truth }, &info);

  /* What no module writes is a cause and not a reading, such as the size of a leak: the plant really has it.
   */
  return info.writer.id == 0 ? g_strdup_printf (_ ("Now %s, otherwise %s"), shown, truth)
                             : g_strdup_printf (_ ("Shows %s, really %s"), shown, truth);
}

static char *
dup_detail (FbUpsetList *self, const Upset *upset)
{
  const FbModel *model = fb_session_get_model (self->session);
  gint64 next_us = upset->is_on ? upset->end_us : upset->start_us;
  g_autofree char *left = fb_format_countdown (next_us - fb_session_get_status (self->session)->time_us);
  g_autofree char *trigger = fb_upset_dup_trigger (upset->command);
  g_autofree char *values = dup_values (model, upset);

  if (upset->is_on)
    return next_us < 0 ? g_steal_pointer (&values) : g_strdup_printf (_ ("%s\nEnds in %s"), values, left);
  if (trigger)
    {
      GString *text = g_string_new (trigger);

      if (next_us >= 0)
        g_string_printf (text, _ ("%s, in %s"), trigger, left);
      fb_upset_append_delay (text, upset->command);
      return g_string_free (text, FALSE);
    }
  return next_us > fb_session_get_status (self->session)->time_us
             ? g_strdup_printf (_ ("Begins in %s"), left)
             : g_strdup (_ ("Begins with the next frame"));
}

static void
show_details (FbUpsetList *self)
{
  for (guint i = 0; self->inquiry && i < self->details->len; i++)
    {
      g_autofree char *detail = dup_detail (self, get_upset (self, i));

      fb_show_remark (self->details->pdata[i], detail);
    }
}

static void
on_answer (GVariant *answer, gpointer data)
{
  FbUpsetList *self = data;
  g_autoptr (GString) listed = g_string_new (NULL);
  GVariantIter rows;
  Upset u;

  g_clear_pointer (&self->answer, g_variant_unref);
  self->answer = g_variant_ref (answer);
  g_array_set_size (self->upsets, 0);
  g_variant_iter_init (&rows, answer);
  while (g_variant_iter_next (&rows, "(uu&s&s&sxxbdd)", &u.number, &u.kind, &u.tag, &u.command, &u.label,
                              &u.start_us, &u.end_us, &u.is_on, &u.truth, &u.shown))
    {
      g_array_append_val (self->upsets, u);
      g_string_append_printf (listed, "%u %d %s %s\n", u.number, u.is_on, u.label, u.command);
    }
  if (g_strcmp0 (listed->str, self->listed) != 0)
    fill (self);
  g_free (self->listed);
  self->listed = g_strdup (listed->str);
  show_details (self);
}

/* ---- The widget ---- */

static void
follow (FbUpsetList *self)
{
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  g_clear_pointer (&self->listed, g_free);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->inquiry = fb_inquiry_new (self->session, FB_ASK_UPSETS, NULL, on_answer, self);
}

GtkWidget *
fb_upset_list_new (FbSession *session)
{
  FbUpsetList *self = g_object_new (FB_TYPE_UPSET_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  fill (self);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show_details), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (follow), NULL);
  return GTK_WIDGET (self);
}

static void
fb_upset_list_finalize (GObject *object)
{
  FbUpsetList *self = FB_UPSET_LIST (object);

  g_clear_pointer (&self->answer, g_variant_unref);
  g_array_unref (self->upsets);
  g_ptr_array_unref (self->details);
  g_free (self->listed);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_upset_list_parent_class)->finalize (object);
}

static void
fb_upset_list_class_init (FbUpsetListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_upset_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "upsets");
}

static void
fb_upset_list_init (FbUpsetList *self)
{
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "head");

  self->upsets = g_array_new (FALSE, FALSE, sizeof (Upset));
  self->details = g_ptr_array_new ();
  self->summary = fb_add_label (head, NULL, "heading");
  gtk_widget_set_hexpand (self->summary, TRUE);
  self->clear_all = fb_add_button (head, "clear-all", _ ("Clear All"), NULL, NULL);
  g_signal_connect_swapped (self->clear_all, "clicked", G_CALLBACK (on_clear_clicked), self);
  self->rows = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->rows, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
  self->remark = fb_add_wrapping_label (NULL, "dim-label remark");
  gtk_box_insert_child_after (GTK_BOX (self), self->remark, head);
}
