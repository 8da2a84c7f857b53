#pragma once

typedef enum
{
  FB_QUALITY_GOOD = 0,
  FB_QUALITY_BAD = 1 << 0,     /* its module met a fault, and holds its last value */
  FB_QUALITY_HELD = 1 << 1,    /* its module is disabled */
  FB_QUALITY_UNKNOWN = 1 << 2, /* no value has come from the engine yet */
  FB_QUALITY_STALE = 1 << 3,   /* the connection is lost, and this is the last value that came */
} FbQuality;

/* A live value. */
typedef struct
{
  double value;
  FbQuality quality;
} FbReading;
