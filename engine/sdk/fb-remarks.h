/* What processes have to report. The frame thread notes it, and control puts it into words. */
#pragma once

#include <glib.h>

#define FB_MAX_REMARKS 64
#define FB_REMARK_SIZE 200

typedef enum
{
  FB_REMARK_NOTE,
  FB_REMARK_FAULT,
  FB_REMARK_ERROR,
  FB_REMARK_TOO_MANY_LINES,
  FB_REMARK_DAMAGED,

  /* The module was stopped. */
  FB_REMARK_NO_ROOM_FOR_EVENT,
  FB_REMARK_NO_ROOM_FOR_CHILD,
  FB_REMARK_NO_ROOM_FOR_SET,
  FB_REMARK_STORM,
  FB_REMARK_GAVE_UP,
} FbRemarkKind;

typedef struct
{
  FbRemarkKind kind;
  guint32 module;
  gint64 time_us;
  int error;     /* an FbKernelError */
  guint64 count; /* how often the module has made that error */
  char text[FB_REMARK_SIZE];
} FbRemark;

typedef struct
{
  guint n;
  guint64 n_lost;
  FbRemark at[FB_MAX_REMARKS];
} FbRemarks;

/* Its line for the event log. Returns: (transfer full). */
char *fb_remark_describe (const FbRemark *self, const char *module);
