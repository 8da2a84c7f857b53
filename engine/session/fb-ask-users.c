#include "engine/session/fb-ask-users.h"

#include "engine/session/fb-engine-private.h"
#include "engine/store/fb-users.h"

#include <glib/gi18n-lib.h>

static FbUsers *
open_users (FbEngine *self, GError **error)
{
  if (self->store != NULL)
    return fb_users_open (fb_store_get_path (self->store), error);
  fb_refuse (error, _ ("This plant has no project file, so it has no users."));
  return NULL;
}

GVariant *
fb_engine_answer_users (FbEngine *self, GVariant *request, GError **error)
{
  g_autoptr (FbUsers) users = open_users (self, error);
  g_autoptr (GPtrArray) listed = users != NULL ? fb_users_list (users, error) : NULL;
  GVariantBuilder answer = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_USER_TYPE));

  if (listed == NULL)
    return NULL;
  for (guint i = 0; i < listed->len; i++)
    {
      const FbUser *user = g_ptr_array_index (listed, i);

      g_variant_builder_add (&answer, "(su^as)", user->name, (guint) user->role, user->systems);
    }
  return g_variant_builder_end (&answer);
}

GVariant *
fb_engine_answer_add_user (FbEngine *self, GVariant *request, GError **error)
{
  g_autofree const char **systems = NULL;
  g_autoptr (FbUsers) users = NULL;
  g_autoptr (FbUser) user = NULL;
  g_autofree char *token = NULL;
  const char *name;
  guint role;

  g_variant_get (request, "(&su^a&s)", &name, &role, &systems);
  if (role >= FB_N_USER_ROLES)
    {
      fb_refuse (error, _ ("There is no such role."));
      return NULL;
    }
  user = fb_user_new (name, role, systems);
  users = fb_users_check_systems (user, self->model, error) ? open_users (self, error) : NULL;
  token = users != NULL ? fb_users_add (users, user, error) : NULL;
  return token != NULL ? g_variant_new_string (token) : NULL;
}

GVariant *
fb_engine_answer_remove_user (FbEngine *self, GVariant *request, GError **error)
{
  g_autoptr (FbUsers) users = open_users (self, error);
  const char *name;

  g_variant_get (request, "(&s)", &name);
  return users != NULL && fb_users_remove (users, name, error) ? g_variant_new ("()") : NULL;
}
