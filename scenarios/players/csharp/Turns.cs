using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Poolbench
{
    // Shares a core with other players. It goes straight to the C library, to make no garbage.
    static class Turns
    {
        static readonly byte[] Done = { 6 };
        static readonly byte[] buffer = new byte[64];
        static readonly int schedstat = open("/proc/thread-self/schedstat", 0);

        // Ends a turn, and returns the frame up to which the next may play.
        public static int HandOver()
        {
            write(1, Done, (IntPtr)1);
            int frame = 0;
            while (NextByte() != '\n')
                frame = frame * 10 + buffer[0] - '0';
            return frame;
        }

        static byte NextByte()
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

        // For how long this thread has been ready to run while other programs had the core. It is
        // the file's second number, and 0 where the kernel keeps none.
        public static long WaitedNs()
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
