#include "app/fb-cli.h"
#include "engine/exchange/fb-proposal.h"
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store.h"
#include "engine/store/fb-users.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static gboolean
parse_role (const char *word, FbUserRole *role, GError **error)
{
  FbNearest nearest = { word };

  if (word == NULL)
    return fb_refuse (error, _ ("Give the user a --role: observer, operator, instructor or engineer."));
  for (*role = FB_OBSERVER; *role < FB_N_USER_ROLES; (*role)++)
    if (g_ascii_strcasecmp (word, fb_user_role_names[*role]) == 0)
      return TRUE;
    else
      fb_nearest_offer (&nearest, fb_user_role_names[*role]);
  return fb_refuse_suggesting (
      error, nearest.best,
      _ ("“%s” is not a role. The roles are observer, operator, instructor and engineer."), word);
}

static gboolean
check_systems (const char *path, const FbUser *user, GError **error)
{
  g_autoptr (FbStore) store = NULL;
  g_autofree char *text = NULL;
  g_autoptr (FbModel) model = NULL;

  return user->systems[0] == NULL || ((store = fb_store_open (path, FALSE, error)) != NULL &&
                                      (text = fb_store_read_model (store, error)) != NULL &&
                                      (model = fb_model_new_from_text (text, error)) != NULL &&
                                      fb_users_check_systems (user, model, error));
}

static gboolean
add (FbUsers *users, const char *path, const FbUser *user, GError **error)
{
  g_autofree char *token = check_systems (path, user, error) ? fb_users_add (users, user, error) : NULL;

  if (token == NULL)
    return FALSE;

  /* A user whose token nobody has would only be in the way. main() tells of the failure. */
  g_print ("%s\n", token);
  return (fflush (stdout) == 0 && !ferror (stdout)) || fb_users_remove (users, user->name, error);
}

static gboolean
list (FbUsers *users, GError **error)
{
  g_autoptr (GPtrArray) listed = fb_users_list (users, error);

  for (guint i = 0; listed != NULL && i < listed->len; i++)
    {
      const FbUser *user = g_ptr_array_index (listed, i);

      g_print ("%s\t%s", user->name, fb_user_role_names[user->role]);
      for (char **system = user->systems; *system != NULL; system++)
        g_print ("\t%s", *system);
      g_print ("\n");
    }
  return listed != NULL;
}

static gboolean
check_call (GStrv words, const char *role, GStrv systems, GError **error)
{
  guint n_words = words != NULL ? g_strv_length (words) : 0;

  if (n_words == 0 || !g_strv_contains ((const char *[]){ "add", "list", "remove", NULL }, words[0]))
    return fb_refuse (error, _ ("Say add, list or remove."));
  if (g_str_equal (words[0], "list") && n_words != 2)
    return fb_refuse (error, _ ("Name one project."));
  if (!g_str_equal (words[0], "list") && n_words != 3)
    return fb_refuse (error, systems != NULL && n_words > 3
                                 ? _ ("Name the project and one user. Each subsystem needs its own --system.")
                                 : _ ("Name the project and one user."));
  if (!g_str_equal (words[0], "add") && (role != NULL || systems != NULL))
    return fb_refuse (error, _ ("--role and --system are only for “user add”."));
  if (!fb_store_is_project (words[1]))
    return fb_refuse (error,
                      _ ("Only a .flyball project has users. “flyball-cli convert” makes one of a script."));
  return fb_cli_check_text (words + 2, error);
}

int
fb_cli_user (GStrv *arguments)
{
  g_auto (GStrv) words = NULL;
  g_auto (GStrv) systems = NULL;
  g_autofree char *role_name = NULL;
  const GOptionEntry entries[] = {
    { "role", 0, 0, G_OPTION_ARG_STRING, &role_name, N_ ("observer, operator, instructor or engineer"),
      N_ ("ROLE") },
    { "system", 0, 0, G_OPTION_ARG_STRING_ARRAY, &systems,
      N_ ("Limit an operator to this subsystem; it may be repeated"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL,
      N_ ("add|list|remove PROJECT [NAME]") },
    { NULL },
  };
  const char *summary =
      _ ("Says who may connect to PROJECT. It works while the project is open or served.\n\n"
         "  add     prints the new user’s token, which cannot be shown again\n"
         "  list    prints each user’s name, role and subsystems, with tabs between them\n"
         "  remove  cuts the user off at once");
  g_autoptr (GError) error = NULL;
  g_autoptr (FbUsers) users = NULL;
  g_autoptr (FbUser) user = NULL;
  FbUserRole role = FB_OBSERVER;
  gboolean is_done;

  if (!fb_cli_parse (arguments, summary, entries, &error) ||
      !check_call (words, role_name, systems, &error) ||
      (g_str_equal (words[0], "add") && !parse_role (role_name, &role, &error)))
    return fb_cli_wrong_call (error->message);

  users = fb_users_open (words[1], &error);
  if (users == NULL)
    return fb_cli_refused (error);
  if (g_str_equal (words[0], "add"))
    {
      user = fb_user_new (words[2], role, (const char *const *) systems);
      is_done = add (users, words[1], user, &error);
    }
  else if (g_str_equal (words[0], "list"))
    is_done = list (users, &error);
  else
    is_done = fb_users_remove (users, words[2], &error);
  return is_done ? 0 : fb_cli_refused (error);
}
