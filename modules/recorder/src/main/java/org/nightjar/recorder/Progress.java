package org.nightjar.recorder;

import java.time.Duration;
import org.nightjar.recording.FolderUsage;

/** How far a running recording has got. */
public record Progress(
    Duration length, FolderUsage usage, long droppedPackets, boolean diskIsFull) {}
