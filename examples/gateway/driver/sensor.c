/* A vendor's driver for a bus of thermometers. A frame is a mark, a sensor's number, its raw value
 * with the low byte first, and a CRC-8 of those. */
#include <stdint.h>

enum { MARK = 0xA5, FRAME_SIZE = 5 };

typedef struct reading {
    uint8_t sensor;
    int32_t millidegrees;
} reading;

static uint8_t crc8(const uint8_t *data, int size) {
    uint8_t crc = 0;
    for (int at = 0; at < size; at++) {
        crc ^= data[at];
        for (int bit = 0; bit < 8; bit++) {
            crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? 0x07 : 0));
        }
    }
    return crc;
}

/* Zero, or -1 if these bytes are not a frame. */
int sensor_decode(const uint8_t *frame, reading *out) {
    if (frame[0] != MARK || crc8(frame, FRAME_SIZE - 1) != frame[FRAME_SIZE - 1]) {
        return -1;
    }
    out->sensor = frame[1];
    out->millidegrees = (frame[2] | frame[3] << 8) * 125 / 2 - 40000;
    return 0;
}
