#include "engine/sdk/fb-remarks.h"

#include "engine/sdk/fb-kernel.h"

#include <glib/gi18n-lib.h>

static const char *const errors[FB_N_KERNEL_ERRORS] = {
  [FB_BAD_ARGUMENT] = N_ ("An argument is not valid."),
  [FB_STALE_HANDLE] = N_ ("The handle is stale: what it stood for has run or is gone."),
  [FB_EVENT_IS_RUNNING] = N_ ("The event is running."),
  [FB_TIME_IS_PAST] = N_ ("That time has passed."),
  [FB_NOT_LISTENING] = N_ ("That module has no processes, or is disabled, stopped or not yet started."),
  [FB_ARENA_FULL] = N_ ("The arena is full."),
  [FB_PROCESS_IS_ROOT] = N_ ("The root process cannot be destroyed."),
  [FB_PROCESS_IS_ACTIVE] = N_ ("The process is already on the call stack."),
  [FB_PROCESS_IS_FOREIGN] = N_ ("The process belongs to another module."),
  [FB_CALLS_TOO_DEEP] = N_ ("Too many processes are on the call stack."),
  [FB_NO_SUCH_NAME] = N_ ("Nothing has that name."),
  [FB_WRONG_TYPE] = N_ ("It has another type."),
  [FB_OUT_OF_RANGE] = N_ ("It cannot hold that value."),
  [FB_HAS_WRITER] = N_ ("It is wired, or has another writer."),
  [FB_IS_FIXED] = N_ ("A module was set up with its value, so only an edit can change it."),
};

static const char *const stops[] = {
  [FB_REMARK_NO_ROOM_FOR_EVENT] =
      N_ ("Its arena has no room for another event. Its algorithm needs a higher max_events."),
  [FB_REMARK_NO_ROOM_FOR_CHILD] =
      N_ ("Its arena has no room for another process. Its algorithm needs a higher max_children."),
  [FB_REMARK_NO_ROOM_FOR_SET] =
      N_ ("Its arena has no room to set another attribute. Its algorithm needs a higher max_sets."),
  [FB_REMARK_STORM] = N_ ("It had a storm of events, with little or no delay between them."),
  [FB_REMARK_GAVE_UP] = N_ ("One of its processes met a fault."),
};

char *
fb_remark_describe (const FbRemark *self, const char *module)
{
  g_autofree char *text = g_utf8_make_valid (self->text, -1);

  g_strdelimit (text, "\r\n", ' ');
  switch (self->kind)
    {
    case FB_REMARK_NOTE:
    case FB_REMARK_FAULT:
      return g_strdup_printf ("%s: %s", module, text);
    case FB_REMARK_ERROR:
      if (self->count < 10)
        return g_strdup_printf (_ ("%s called %s. %s"), module, text, _ (errors[self->error]));
      return g_strdup_printf (_ ("%s called %s. %s It has made this error %lu times."), module, text,
                              _ (errors[self->error]), (gulong) self->count);
    case FB_REMARK_TOO_MANY_LINES:
      return g_strdup_printf (_ ("%s logs too much. Its other lines of this second are left out."), module);
    case FB_REMARK_DAMAGED:
      return g_strdup_printf (_ ("The saved events and processes of %s are damaged, so it starts afresh."),
                              module);
    default:
      return g_strdup_printf (_ ("%s was stopped. %s"), module, _ (stops[self->kind]));
    }
}
