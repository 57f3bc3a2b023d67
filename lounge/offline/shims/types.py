MappingProxyType = dict
