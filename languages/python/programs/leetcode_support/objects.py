"""What LeetCode hands to some solutions, other than nodes."""

secret = None


def set_secret(number):
    """Sets what `guess` and `isBadVersion` answer by."""
    global secret
    secret = number


def guess(num):
    return (secret > num) - (secret < num)


def isBadVersion(version):
    return version >= secret


class NestedInteger:
    def __init__(self, value=None):
        self._value = [] if value is None else value

    def isInteger(self):
        return not isinstance(self._value, list)

    def getInteger(self):
        return self._value if self.isInteger() else None

    def setInteger(self, value):
        self._value = value

    def add(self, elem):
        if self.isInteger():
            self._value = []
        self._value.append(elem)

    def getList(self):
        return [] if self.isInteger() else self._value

    def __repr__(self):
        return f"NestedInteger({self._value})"


class Employee:
    def __init__(self, id, importance, subordinates):
        self.id = id
        self.importance = importance
        self.subordinates = subordinates


class Iterator:
    def __init__(self, nums):
        self._items = list(nums)
        self._position = 0

    def hasNext(self):
        return self._position < len(self._items)

    def next(self):
        self._position += 1
        return self._items[self._position - 1]


class MountainArray:
    def __init__(self, items):
        self._items = list(items)

    def get(self, index):
        if index < 0:
            raise IndexError("MountainArray index out of range")
        return self._items[index]

    def length(self):
        return len(self._items)


def to_nested(value):
    """From a number, or a list of numbers and lists."""
    return NestedInteger([to_nested(item) for item in value] if isinstance(value, list) else value)


def from_nested(nested):
    return nested.getInteger() if nested.isInteger() else [from_nested(item) for item in nested.getList()]


def to_employee(fields):
    """From [id, importance, subordinates]."""
    return Employee(*fields)


def to_iterator(items):
    return Iterator(items)


def to_mountain_array(items):
    return MountainArray(items)
