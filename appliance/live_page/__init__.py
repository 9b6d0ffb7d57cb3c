"""The live page, for a TV or a phone. It only watches."""
