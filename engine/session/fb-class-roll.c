#include "engine/session/fb-class-roll.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_BYTES 1024

static gboolean
check_name (const char *name, GError **error)
{
  if (*name == '\0')
    return fb_refuse (error, _ ("A crew has no name. Give it one."));
  if (g_utf8_strlen (name, MAX_NAME_BYTES) > FB_MAX_CREW_NAME_LENGTH)
    return fb_refuse (error, _ ("The name of a crew is too long. Keep it to %d characters."),
                      FB_MAX_CREW_NAME_LENGTH);
  for (const char *c = name; *c != '\0'; c = g_utf8_next_char (c))
    if (g_unichar_iscntrl (g_utf8_get_char (c)))
      return fb_refuse (error, _ ("The name of a crew has a control character. Keep it to one plain line."));
  return TRUE;
}

/* @users: the folded name of each that is placed, to that of their crew. */
static gboolean
add_crew (FbRoll *self, GVariant *variant, GHashTable *users, GError **error)
{
  g_autoptr (GVariant) members = g_variant_get_child_value (variant, 1);
  FbCrew *crew = &self->crews[self->n_crews++];

  g_variant_get_child (variant, 0, "s", &crew->name);
  if (!check_name (g_strstrip (crew->name), error))
    return FALSE;
  for (const FbCrew *other = self->crews; other < crew; other++)
    if (fb_same_name (other->name, crew->name))
      return fb_refuse (error, _ ("Two crews are named “%s”. Give each its own name."), crew->name);
  if (g_variant_n_children (members) > FB_MAX_CREW_USERS)
    return fb_refuse (error, _ ("“%s” has too many users. Keep a crew to %d."), crew->name,
                      FB_MAX_CREW_USERS);

  crew->users = g_variant_dup_strv (members, NULL);
  for (char **user = crew->users; *user != NULL; user++)
    {
      g_autofree char *key = NULL;

      if (strlen (*user) > MAX_NAME_BYTES)
        return fb_refuse (error, _ ("“%s” has a name that is too long to be a user’s."), crew->name);
      key = fb_fold (*user);
      if (g_hash_table_contains (users, key))
        return fb_refuse (error, _ ("“%s” is in “%s” already. Put each user in one crew."), *user,
                          (const char *) g_hash_table_lookup (users, key));
      g_hash_table_insert (users, g_steal_pointer (&key), crew->name);
    }
  return TRUE;
}

FbRoll *
fb_roll_new (GVariant *request, GError **error)
{
  g_autoptr (GHashTable) users = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (FbRoll) self = g_new0 (FbRoll, 1);
  g_autoptr (GVariant) crews = NULL;
  gsize n_crews;

  g_variant_get (request, "(s@a(sas))", &self->lesson, &crews);
  n_crews = g_variant_n_children (crews);
  if (n_crews < 1 || n_crews > FB_MAX_CLASS_PLANTS)
    {
      fb_refuse (error, _ ("A class has from 1 to %d crews."), FB_MAX_CLASS_PLANTS);
      return NULL;
    }
  for (gsize i = 0; i < n_crews; i++)
    {
      g_autoptr (GVariant) crew = g_variant_get_child_value (crews, i);

      if (!add_crew (self, crew, users, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
fb_roll_free (FbRoll *self)
{
  for (guint i = 0; i < self->n_crews; i++)
    {
      g_free (self->crews[i].name);
      g_strfreev (self->crews[i].users);
    }
  g_free (self->lesson);
  g_free (self);
}

guint
fb_roll_find_plant (const FbRoll *self, const char *user)
{
  for (guint i = 0; i < self->n_crews; i++)
    for (char **member = self->crews[i].users; *member != NULL; member++)
      if (fb_same_name (*member, user))
        return i + 1;
  return 0;
}

char *
fb_roll_print_start (const FbRoll *self, guint plant)
{
  GString *text = g_string_new ("start ");

  fb_append_word (text, self->lesson);
  fb_append_text (text, "trainee", self->crews[plant - 1].name);
  return g_string_free (text, FALSE);
}
