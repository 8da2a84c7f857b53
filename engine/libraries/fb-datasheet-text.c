#include "engine/libraries/fb-datasheet-text.h"

#include "engine/libraries/fb-descriptor.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  TEXT,
  WORDS,
  SWITCH,
  WHOLE, /* an int or an enum */
  NUMBER,
  KERNEL,
  SETUP,
} Kind;

/* A member that is zero or NULL is left out of the text. */
typedef struct
{
  const char *key;
  gsize offset;
  Kind kind;
} Field;

#define FIELD(Type, member, kind)                                                                            \
  {                                                                                                          \
#member, offsetof(Type, member), kind                                                                    \
  }

static const Field origin_fields[] = {
  FIELD (FbOrigin, library, TEXT),
  FIELD (FbOrigin, author, TEXT),
  FIELD (FbOrigin, version, TEXT),
  FIELD (FbOrigin, build, TEXT),
  { NULL },
};

static const Field algorithm_fields[] = {
  FIELD (FbAlgorithm, group, TEXT),
  FIELD (FbAlgorithm, summary, TEXT),
  FIELD (FbAlgorithm, help, TEXT),
  FIELD (FbAlgorithm, equation, TEXT),
  FIELD (FbAlgorithm, details, TEXT),
  FIELD (FbAlgorithm, example, TEXT),
  FIELD (FbAlgorithm, glyph, TEXT),
  FIELD (FbAlgorithm, glyph_axes, TEXT),
  FIELD (FbAlgorithm, glyph_text, TEXT),
  FIELD (FbAlgorithm, is_state, SWITCH),
  FIELD (FbAlgorithm, has_any_units, SWITCH),
  FIELD (FbAlgorithm, reads_clock, SWITCH),
  FIELD (FbAlgorithm, never_rests, SWITCH),
  FIELD (FbAlgorithm, has_ring, SWITCH),
  FIELD (FbAlgorithm, state_version, WHOLE),
  FIELD (FbAlgorithm, n_state, WHOLE),
  FIELD (FbAlgorithm, describe, SETUP),
  FIELD (FbAlgorithm, configure, SETUP),
  FIELD (FbAlgorithm, law, KERNEL),
  FIELD (FbAlgorithm, heat, KERNEL),
  FIELD (FbAlgorithm, update, KERNEL),
  { NULL },
};

static const Field port_fields[] = {
  FIELD (FbPort, name, TEXT),
  FIELD (FbPort, role, WHOLE),
  FIELD (FbPort, type, WHOLE),
  FIELD (FbPort, help, TEXT),
  FIELD (FbPort, unit, TEXT),
  FIELD (FbPort, preset, NUMBER),
  FIELD (FbPort, bounded, SWITCH),
  FIELD (FbPort, least, NUMBER),
  FIELD (FbPort, most, NUMBER),
  FIELD (FbPort, repeats, SWITCH),
  FIELD (FbPort, direct, SWITCH),
  FIELD (FbPort, at_start, SWITCH),
  FIELD (FbPort, structural, SWITCH),
  FIELD (FbPort, optional, SWITCH),
  FIELD (FbPort, alike, SWITCH),
  FIELD (FbPort, is_noise, SWITCH),
  FIELD (FbPort, is_stopwatch, SWITCH),
  FIELD (FbPort, side, WHOLE),
  { NULL },
};

static const Field option_fields[] = {
  FIELD (FbOption, name, TEXT),        FIELD (FbOption, help, TEXT),     FIELD (FbOption, preset, TEXT),
  FIELD (FbOption, multiline, SWITCH), FIELD (FbOption, choices, WORDS), { NULL },
};

G_STATIC_ASSERT (sizeof (FbRole) == sizeof (int) && sizeof (FbType) == sizeof (int) &&
                 sizeof (FbPortSide) == sizeof (int));

bool
fb_no_kernel (const FbBatch *batch, int first, int end)
{
  return false;
}

bool
fb_no_setup (FbSetup *setup)
{
  return true;
}

static char *
name_group (const char *kind, int index)
{
  return index < 0 ? g_strdup (kind) : g_strdup_printf ("%s %d", kind, index + 1);
}

static void
print_field (GKeyFile *file, const char *group, const Field *field, const void *at)
{
  char number[FB_NUMBER_SIZE];

  if (field->kind == TEXT && *(const char *const *) at != NULL)
    g_key_file_set_string (file, group, field->key, *(const char *const *) at);
  else if (field->kind == WORDS && *(const GStrv *) at != NULL)
    g_key_file_set_string_list (file, group, field->key, *(const char *const *const *) at,
                                g_strv_length (*(const GStrv *) at));
  else if (field->kind == WHOLE && *(const int *) at != 0)
    g_key_file_set_integer (file, group, field->key, *(const int *) at);
  else if (field->kind == NUMBER && *(const double *) at != 0)
    g_key_file_set_string (file, group, field->key, fb_format_number (number, *(const double *) at));
  else if ((field->kind == SWITCH && *(const bool *) at) ||
           (field->kind == KERNEL && *(const FbKernel *) at != NULL) ||
           (field->kind == SETUP && *(bool (*const *) (FbSetup *)) at != NULL))
    g_key_file_set_boolean (file, group, field->key, TRUE);
}

static void
print_group (GKeyFile *file, const char *kind, int index, const Field *fields, const void *record)
{
  g_autofree char *group = name_group (kind, index);

  for (const Field *field = fields; field->key != NULL; field++)
    print_field (file, group, field, (const char *) record + field->offset);
}

char *
fb_datasheet_print (const FbAlgorithm *algorithm, const FbOrigin *origin, const FbPort *added, int n_added)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  print_group (file, "origin", -1, origin_fields, origin);
  print_group (file, "algorithm", -1, algorithm_fields, algorithm);
  for (int p = 0; p < algorithm->n_ports; p++)
    print_group (file, "port", p, port_fields, &algorithm->ports[p]);
  for (int p = 0; p < n_added; p++)
    print_group (file, "added", p, port_fields, &added[p]);
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    print_group (file, "option", i, option_fields, &algorithm->options[i]);
  return g_key_file_to_data (file, NULL, NULL);
}

static void
parse_field (GKeyFile *file, const char *group, const Field *field, void *at)
{
  g_autofree char *text = g_key_file_get_string (file, group, field->key, NULL);

  if (text == NULL)
    return;
  if (field->kind == TEXT)
    *(const char **) at = g_intern_string (text);
  else if (field->kind == WORDS)
    *(GStrv *) at = g_key_file_get_string_list (file, group, field->key, NULL, NULL);
  else if (field->kind == WHOLE)
    *(int *) at = g_key_file_get_integer (file, group, field->key, NULL);
  else if (field->kind == NUMBER)
    *(double *) at = g_ascii_strtod (text, NULL);
  else if (field->kind == SWITCH)
    *(bool *) at = true;
  else if (field->kind == KERNEL)
    *(FbKernel *) at = fb_no_kernel;
  else
    *(bool (**) (FbSetup *)) at = fb_no_setup;
}

/* Returns FALSE if there is no such group. */
static gboolean
parse_group (GKeyFile *file, const char *kind, int index, const Field *fields, void *record)
{
  g_autofree char *group = name_group (kind, index);

  for (const Field *field = fields; field->key != NULL; field++)
    if (g_key_file_has_key (file, group, field->key, NULL))
      parse_field (file, group, field, (char *) record + field->offset);
  return g_key_file_has_group (file, group);
}

static int
parse_ports (GKeyFile *file, const char *kind, FbPort *ports)
{
  int n = 0;

  for (; n < FB_MAX_PORTS && parse_group (file, kind, n, port_fields, &ports[n]); n++)
    if (ports[n].help == NULL)
      ports[n].help = "";
  return n;
}

static gboolean
is_whole (const FbOrigin *origin)
{
  const char *texts[] = { origin->library, origin->author, origin->version, origin->build };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] == NULL || !fb_text_is_plain (texts[i]))
      return FALSE;
  return TRUE;
}

gboolean
fb_datasheet_parse (const char *name, const char *text, FbDatasheetFacts *facts, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  FbAlgorithm *algorithm = &facts->algorithm;
  gsize length = strlen (text);

  if (length > FB_MAX_DATASHEET_BYTES || !g_key_file_load_from_data (file, text, length, 0, NULL) ||
      !parse_group (file, "origin", -1, origin_fields, &facts->origin) || !is_whole (&facts->origin))
    return fb_library_refuse (error, _ ("The datasheet of %s is damaged or too long."), name);

  *algorithm = (FbAlgorithm){ .name = g_intern_string (name), .ports = facts->ports, .output = fb_no_kernel };
  parse_group (file, "algorithm", -1, algorithm_fields, algorithm);
  algorithm->n_ports = parse_ports (file, "port", facts->ports);
  facts->n_added = parse_ports (file, "added", facts->added);
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    parse_group (file, "option", i, option_fields, &algorithm->options[i]);

  if (!fb_descriptor_check (algorithm, error))
    return FALSE;
  for (int p = 0; p < facts->n_added; p++)
    if (!fb_descriptor_check_port (algorithm, &facts->added[p], error))
      return FALSE;
  return TRUE;
}

void
fb_datasheet_facts_clear (FbDatasheetFacts *facts)
{
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    g_strfreev ((GStrv) facts->algorithm.options[i].choices);
}
