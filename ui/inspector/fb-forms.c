#include "ui/inspector/fb-forms.h"

#include "engine/commands/fb-quote.h"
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

static gboolean
command_number (GString *command, const FbEntry *entry, GError **error)
{
  g_autofree char *word = *entry->text ? fb_entry_to_word (entry->text, error) : g_strdup ("");

  return word && fb_command_edit (command, &(FbEntry){ entry->model, entry->item, entry->key, word }, error);
}

static gboolean
command_rename (GString *command, const FbEntry *entry, GError **error)
{
  if (!*entry->text)
    return fb_refuse (error, _ ("Type a name, or press Escape to keep “%s”."), entry->item->name);
  fb_append_command (command, "rename", entry->item->name, entry->text);
  return TRUE;
}

void
fb_declare_name (FbForm *form, const FbItem *item, const char *label)
{
  fb_form_field (
      form, &(FbFieldSpec){ .key = "name", .label = label, .value = item->name, .command = command_rename });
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
      form,
      &(FbFieldSpec){ .key = key, .label = label, .value = value, .help = help, .command = command_number });
}

void
fb_declare_note (FbForm *form, const FbModel *model, const FbItem *note)
{
  g_autofree char *width = fb_format_entry (note->note.width);

  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_LINES,
                                       .key = "text",
                                       .label = _ ("Text"),
                                       .value = note->desc,
                                       .help = _ ("Ctrl+Enter applies it"),
                                       .command = fb_command_edit });
  fb_declare_number (form, "width", _ ("Width"), width, NULL);
  fb_declare_name (form, note, _ ("Name"));
}

void
fb_declare_trend (FbForm *form, const FbModel *model, const FbItem *trend)
{
  char buffer[FB_NUMBER_SIZE];
  const char *span = fb_format_duration (buffer, trend->trend.span_us);

  fb_declare_name (form, trend, _ ("Name"));
  fb_declare_number (form, "span", _ ("Span"), span, _ ("How much time the chart shows"));
}

void
fb_declare_settings (FbForm *form, const FbModel *model, const FbItem *none)
{
  static const char *const orders[] = { "flow", "listed", NULL };
  const FbSettings *settings = fb_model_get_settings (model);
  char buffer[FB_NUMBER_SIZE];
  const char *step = fb_format_duration (buffer, settings->step_us);
  g_autofree char *rounds = g_strdup_printf ("%d", settings->rounds);
  g_autofree char *seed = g_strdup_printf ("%u", settings->seed);

  fb_form_text (form, "hint",
                _ ("Select a block to see and change its values. To add one, drag it from the palette."));
  fb_form_heading (form, _ ("Settings"));
  fb_declare_number (form, "step", _ ("Step"), step, _ ("For blocks added from now on"));
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "order",
                                       .label = _ ("Order"),
                                       .choices = orders,
                                       .value = orders[settings->listed ? 1 : 0],
                                       .help = settings->listed ? _ ("Each block runs once, as listed")
                                                                : _ ("Blocks run in the order of the wires"),
                                       .command = fb_command_edit });
  fb_declare_number (form, "rounds", _ ("Rounds"), rounds, _ ("Most passes to settle a loop"));
  fb_declare_number (form, "seed", _ ("Seed"), seed, _ ("The same seed gives the same noise"));
}
