#include "engine/store/fb-user.h"

#include "engine/store/fb-event.h"

#include <glib/gi18n-lib.h>

const char *const fb_user_role_names[] = { "observer", "operator", "instructor", "engineer", NULL };

FbUser *
fb_user_new (const char *name, FbUserRole role, const char *const *systems)
{
  FbUser user = { g_utf8_make_valid (name, -1), role,
                  systems != NULL ? g_strdupv ((char **) systems) : g_new0 (char *, 1) };

  return g_atomic_rc_box_dup (sizeof user, &user);
}

FbUser *
fb_user_new_owner (void)
{
  return fb_user_new (g_get_user_name (), FB_ENGINEER, NULL);
}

FbUser *
fb_user_ref (const FbUser *self)
{
  return g_atomic_rc_box_acquire ((FbUser *) self);
}

static void
clear_user (gpointer data)
{
  FbUser *self = data;

  g_free (self->name);
  g_strfreev (self->systems);
}

void
fb_user_unref (FbUser *self)
{
  g_atomic_rc_box_release_full (self, clear_user);
}

const char *
fb_user_role_get_label (FbUserRole role)
{
  static const char *const labels[] = { N_ ("Observer"), N_ ("Operator"), N_ ("Instructor"),
                                        N_ ("Engineer") };

  return _ (labels[role]);
}

/* An edit can be a malfunction, and a fault can name one. Run control names lessons and initial conditions,
 * and such a name may be the diagnosis. */
guint
fb_user_role_get_event_kinds (FbUserRole role)
{
  return fb_user_role_sees_training (role) ? G_MAXUINT : 1U << FB_EVENT_WRITE | 1U << FB_EVENT_ALARM;
}
