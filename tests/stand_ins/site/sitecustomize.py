"""Makes a process believe it is on a Pi: its device files lead to the StandInPi that started it.

Only system calls are replaced, so gpiozero, luma and smbus2 all run as they are.
"""

import ctypes
import errno
import fcntl
import io
import os
import socket
import struct

import plugged_in

ROOT = os.environ["STAND_IN_PI"]
DEVICES = ("/dev/gpiochip", "/dev/i2c-", "/dev/input", "/dev/dri")
MOVED = (*DEVICES, "/boot/firmware/", "/etc/systemd/", "/proc/device-tree/", "/sys/bus/i2c/", "/sys/class/")
GET_CHIP_INFO = 0x8044B401
I2C_SLAVE, I2C_FUNCS, I2C_RDWR, I2C_SMBUS = 0x0703, 0x0705, 0x0707, 0x0720
I2C_M_RD = 1

real_os_open, real_io_open, real_scandir, real_ioctl = os.open, io.open, os.scandir, fcntl.ioctl
real_readlink, real_stat, real_access, real_read = os.readlink, os.stat, os.access, os.read
i2c_buses, i2c_addresses = {}, {}


def moved(path):
    return ROOT + str(path) if str(path).startswith(MOVED) or str(path) in ("/dev", "/dev/") else path


def os_open(path, *args, **kwargs):
    place = moved(path)
    if not str(place).startswith(f"{ROOT}/dev/"):
        return real_os_open(place, *args, **kwargs)
    if not os.access(place, os.F_OK):
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    if not os.lstat(place).st_mode & 0o600:  # by hand, since tests may run as root
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if "/i2c-" not in str(path):
        return real_os_open(place, *args, **kwargs)
    bus = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    bus.connect(f"{ROOT}/i2c")
    i2c_buses[bus.fileno()] = int(str(path).rpartition("-")[2])
    return bus.detach()


def i2c_transfer(descriptor, address, message=b""):
    os.write(descriptor, bytes([i2c_buses[descriptor], address]) + message)
    error, answer = os.read(descriptor, 2)
    if error:
        raise OSError(error, os.strerror(error))
    return answer


def ioctl(descriptor, request, argument=0, *rest):
    if request == GET_CHIP_INFO:
        return struct.pack("32s32sI", b"gpiochip", os.pread(descriptor, 32, 0), 54)
    if driver := plugged_in.DRIVERS.get(request >> 8 & 0xFF):
        return driver(descriptor, request, argument)
    if request == I2C_SLAVE:
        i2c_addresses[descriptor] = argument
    elif request == I2C_SMBUS:
        length, *block = argument.data.contents.block
        i2c_transfer(descriptor, i2c_addresses[descriptor], bytes([argument.command, *block[:length]]))
    elif request == I2C_RDWR:
        for message in argument.msgs[: argument.nmsgs]:
            if message.flags & I2C_M_RD:
                message.buf[0] = i2c_transfer(descriptor, message.addr)
            else:
                i2c_transfer(descriptor, message.addr, bytes(message))
    elif request != I2C_FUNCS:
        return real_ioctl(descriptor, request, argument, *rest)
    return 0


def read(descriptor, length):
    if not (data := real_read(descriptor, length)) and "/dev/input/" in plugged_in.path_of(descriptor):
        raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
    return data


class Library(ctypes.CDLL):
    def inotify_add_watch(self, descriptor, path, mask):
        return self["inotify_add_watch"](descriptor, moved(path.decode()).encode(), mask)


ctypes.CDLL = Library
os.open, os.read = os_open, read
os.stat = lambda path, **kwargs: real_stat(moved(path), **kwargs)
os.access = lambda path, mode, **kwargs: real_access(moved(path), mode, **kwargs)
os.readlink = lambda path, **kwargs: real_readlink(moved(path), **kwargs)
os.scandir = lambda path=".": real_scandir(moved(path))
io.open = lambda file, *args, **kwargs: real_io_open(moved(file), *args, **kwargs)
fcntl.ioctl = ioctl
