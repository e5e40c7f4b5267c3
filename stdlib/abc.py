"""Abstract classes. Instantiating one is a compile-time error."""

ABC = __intrinsic__("ABC")
ABCMeta = __intrinsic__("ABC")
abstractmethod = __intrinsic__("abstractmethod")
