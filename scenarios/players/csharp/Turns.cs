using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Poolbench
{
    // Waits for this player's turns. It goes straight to the C library, as it must make no garbage.
    sealed class Turns
    {
        static readonly byte[] Ready = { 6 };

        readonly byte[] buffer = new byte[64];
        readonly int schedstat = open("/proc/thread-self/schedstat", 0);
        long lastFrame = -1, waitedAtStart;

        // How long it was kept off the core during its turns of frames.
        public long WaitedNs { get; private set; }

        // Returns when this frame may be played. Frame 0 is the load.
        public void WaitFor(long frame)
        {
            while (frame > lastFrame)
                Yield();
        }

        public void Yield()
        {
            if (lastFrame > 0)
                WaitedNs += WaitedSoFar() - waitedAtStart;
            write(1, Ready, (IntPtr)1);
            for (lastFrame = 0; NextByte() != '\n';)
                lastFrame = lastFrame * 10 + buffer[0] - '0';
            waitedAtStart = WaitedSoFar();
        }

        byte NextByte()
        {
            const int Interrupted = 4; // by Boehm's signals
            long count;
            while ((count = (long)read(0, buffer, (IntPtr)1)) != 1)
            {
                if (count == 0 || Marshal.GetLastWin32Error() != Interrupted)
                    throw new EndOfStreamException("poolbench gave no more turns");
            }
            return buffer[0];
        }

        // The second number in the file; 0 where the kernel keeps none.
        long WaitedSoFar()
        {
            int count = (int)pread(schedstat, buffer, (IntPtr)buffer.Length, IntPtr.Zero);
            long waited = 0;
            for (int i = Array.IndexOf(buffer, (byte)' ') + 1; i < count && buffer[i] != ' '; i++)
                waited = waited * 10 + buffer[i] - '0';
            return waited;
        }

        [DllImport("libc")]
        static extern int open(string path, int flags);

        [DllImport("libc", SetLastError = true)]
        static extern IntPtr read(int file, byte[] bytes, IntPtr count);

        [DllImport("libc")]
        static extern IntPtr pread(int file, byte[] bytes, IntPtr count, IntPtr offset);

        [DllImport("libc")]
        static extern IntPtr write(int file, byte[] bytes, IntPtr count);
    }
}
