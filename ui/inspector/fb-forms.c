#include "ui/inspector/fb-forms.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

void
fb_append_command (GString *command, const char *verb, const char *first, const char *second)
{
  g_string_append_printf (command, "%s ", verb);
  fb_append_word (command, first);
  if (second)
    {
      g_string_append_c (command, ' ');
      fb_append_word (command, second);
    }
}

gboolean
fb_command_edit (GString *command, const FbEntry *entry, GError **error)
{
  if (command->len == 0 && entry->item)
    fb_append_command (command, "edit", entry->item->name, NULL);
  else if (command->len == 0)
    g_string_append (command, "option");
  fb_append_text (command, entry->key, entry->text);
  return TRUE;
}

gboolean
fb_command_number (GString *command, const FbEntry *entry, GError **error)
{
  g_autofree char *word = *entry->text ? fb_entry_to_word (entry->text, error) : g_strdup ("");

  return word && fb_command_edit (command, &(FbEntry){ entry->model, entry->item, entry->key, word }, error);
}

gboolean
fb_command_rename (GString *command, const FbEntry *entry, GError **error)
{
  if (!*entry->text)
    return fb_refuse (error, _ ("Type a name, or press Escape to keep “%s”."),
                      fb_name_get_local (entry->item->name));
  fb_append_command (command, "rename", entry->item->name, entry->text);
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

const char *const *
fb_list_names (FbForm *form, const FbModel *model, FbItemKind kind)
{
  const char *const *known = fb_form_recall (form, fb_item_kind_name (kind));
  GPtrArray *names;

  if (known)
    return known;
  names = g_ptr_array_new ();
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, kind, item));)
    if (item->scope != FB_SCOPE_MEMBER)
      g_ptr_array_add (names, g_strdup (item->name));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return fb_form_keep (form, fb_item_kind_name (kind), g_ptr_array_free (names, FALSE),
                       (GDestroyNotify) g_strfreev);
}

const GArray *
fb_list_inside (FbForm *form, const FbModel *model, const FbItem *item)
{
  const FbTree *tree = fb_form_recall (form, "tree");

  if (!tree)
    tree = fb_form_keep (form, "tree", fb_tree_new (model), (GDestroyNotify) fb_tree_free);
  return fb_tree_get_children (tree, item->id);
}

char *
fb_dup_duration (gint64 duration_us)
{
  char buffer[FB_NUMBER_SIZE], *unit;
  g_autofree char *number =
      fb_format_entry (g_ascii_strtod (fb_format_duration (buffer, duration_us), &unit));

  return g_strjoin (" ", number, g_str_equal (unit, "us") ? "µs" : unit, NULL);
}

void
fb_declare_name (FbForm *form, const FbItem *item, const char *label)
{
  fb_form_field (form, &(FbFieldSpec){ .key = "name",
                                       .label = label,
                                       .value = fb_name_get_local (item->name),
                                       .personal = TRUE,
                                       .command = fb_command_rename });
}

void
fb_declare_description (FbForm *form, const FbItem *item)
{
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_PARAGRAPH,
                                       .key = "desc",
                                       .label = _ ("Description"),
                                       .value = item->desc,
                                       .command = fb_command_edit });
}

void
fb_declare_text (FbForm *form, const char *key, const char *label, const char *value)
{
  fb_form_field (form,
                 &(FbFieldSpec){ .key = key, .label = label, .value = value, .command = fb_command_edit });
}

void
fb_declare_number (FbForm *form, const char *key, const char *label, const char *value, const char *help)
{
  fb_form_field (
      form, &(FbFieldSpec){
                .key = key, .label = label, .value = value, .help = help, .command = fb_command_number });
}

void
fb_declare_note (FbForm *form, const FbModel *model, const FbItem *note)
{
  g_autofree char *width = fb_format_entry (note->note.width);
  g_autofree char *height = note->note.height > 0 ? fb_format_entry (note->note.height) : NULL;

  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_LINES,
                                       .key = "text",
                                       .label = _ ("Text"),
                                       .value = note->desc,
                                       .help = _ ("Ctrl+Enter applies it"),
                                       .command = fb_command_edit });
  fb_declare_number (form, "width", _ ("Width"), width, NULL);
  fb_declare_number (form, "height", _ ("Height"), height,
                     _ ("With a height, it is a frame round other blocks"));
  fb_declare_name (form, note, _ ("Name"));
  fb_declare_place (form, model, note);
}

void
fb_declare_list (FbForm *form, const FbModel *model, const FbItem *trend_or_watch)
{
  fb_declare_name (form, trend_or_watch, _ ("Name"));
  fb_declare_description (form, trend_or_watch);
  if (trend_or_watch->kind == FB_ITEM_TREND)
    {
      g_autofree char *span = fb_dup_duration (trend_or_watch->trend.span_us);

      fb_declare_number (form, "span", _ ("Span"), span, _ ("How much time the chart shows"));
    }
}

void
fb_declare_settings (FbForm *form, const FbModel *model, const FbItem *none)
{
  static const char *const orders[] = { "flow", "listed", NULL };
  const FbSettings *settings = fb_model_get_settings (model);
  const char *const order_labels[] = { _ ("By the wires"), _ ("As listed"), NULL };
  g_autofree char *step = fb_dup_duration (settings->step_us);
  g_autofree char *rounds = g_strdup_printf ("%d", settings->rounds);
  g_autofree char *seed = g_strdup_printf ("%u", settings->seed);

  fb_form_heading (form, _ ("Model Settings"));
  fb_declare_number (form, "step", _ ("Step"), step, _ ("For blocks added from now on"));
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "order",
                                       .label = _ ("Order"),
                                       .choices = orders,
                                       .labels = order_labels,
                                       .value = orders[settings->listed ? 1 : 0],
                                       .help = settings->listed ? _ ("Each block runs once, as listed")
                                                                : _ ("Blocks run in the order of the wires"),
                                       .command = fb_command_edit });
  if (!fb_form_disclosure (form, "settings", _ ("Loops and Noise"), NULL, FALSE))
    return;
  fb_declare_number (form, "rounds", _ ("Rounds"), rounds, _ ("Most passes to settle a loop"));
  fb_declare_number (form, "seed", _ ("Seed"), seed, _ ("The same seed gives the same noise"));
}
